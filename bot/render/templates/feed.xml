{% import "parts.html" as parts %}
{% set logins = digests | map(attribute="login") | unique | list %}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>urn:nextstar:{{ logins | join(",") | lower | urlencode }}</id>
  <title>nextstar picks for {{ logins | join(", ") }}</title>
  <updated>{{ (digests | map(attribute="made_at") | max).isoformat(timespec="seconds") }}</updated>
  <author><name>nextstar</name></author>
  {% for digest in digests %}
  <entry>
    <id>urn:nextstar:{{ digest.login | lower | urlencode }}:{{ digest.key or digest.day }}</id>
    <title>{{ digest.title }}</title>
    <link href="{{ digest.url or (digest.entries[0].url(digest.server) if digest.entries else digest.server) }}"/>
    <updated>{{ digest.made_at.isoformat(timespec="seconds") }}</updated>
    <summary>{{ text.contents(digest) }}</summary>
    <content type="html">{{ parts.body(digest) | forceescape }}</content>
  </entry>
  {% endfor %}
</feed>
