rules:
  unpinned-uses:
    config:
      policies:
        "*": ref-pin # outside actions follow their major tag
  dangerous-triggers:
    # Its issue_comment job starts only for the reader, checks nothing out and never runs a comment.
    ignore: [nextstar.yml]
  self-repository:
    ignore: [smoke.yml] # `./` works on every server and runner
