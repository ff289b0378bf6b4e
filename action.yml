name: nextstar
description: Which repositories to star next and which issues to take on, as a weekly issue.
branding: {icon: star, color: yellow}

inputs:
  user:
    description: Whose picks these are. By default the settings' user, else the repository's owner.
  repo:
    description: Where to post. By default the settings' repo, else this repository.
  token:
    description: Reads stars and posts the digest.
    default: ${{ github.token }}
  config:
    description: The settings file. By default nextstar.toml or .github/nextstar.toml, if there is one.
  budget:
    description: The most API requests to make. By default 300 the first time, then 100.
  force:
    description: Make a digest even if this period has had one.
    default: "false"
  dry-run:
    description: Show the next digest in the job summary, and post nothing.
    default: "false"
  doctor:
    description: Only check what the token can do, and say so in the job summary.
    default: "false"

outputs:
  outcome:
    description: What happened, such as delivered, not-due, answered or failed.
    value: ${{ steps.nextstar.outputs.outcome }}
  url:
    description: This period's digest on GitHub.
    value: ${{ steps.nextstar.outputs.url }}
  picks:
    description: How many picks this run's digest has.
    value: ${{ steps.nextstar.outputs.picks }}
  requests:
    description: How many API requests the run made.
    value: ${{ steps.nextstar.outputs.requests }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      continue-on-error: true # it has no build for Debian, say; the machine's own Python may do
      with:
        python-version: "3.11"
        update-environment: false # later steps of the job keep their own Python

    - id: install
      name: Install nextstar
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: bash "$GITHUB_ACTION_PATH/scripts/install-action.sh"

    # The whole folder, because the lock file beside the database marks even a damaged one as ours.
    - id: restore
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/nextstar/data
        key: nextstar/${{ inputs.user }}/${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: nextstar/${{ inputs.user }}/

    - id: nextstar
      name: Run nextstar
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        INPUT_USER: ${{ inputs.user }}
        INPUT_REPO: ${{ inputs.repo }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BUDGET: ${{ inputs.budget }}
        INPUT_FORCE: ${{ inputs.force }}
        INPUT_DRY_RUN: ${{ inputs.dry-run }}
        INPUT_DOCTOR: ${{ inputs.doctor }}
        NEXTSTAR_DB: ${{ runner.temp }}/nextstar/data/nextstar.db
        NEXTSTAR_WORKFLOW_TOKEN: ${{ github.token }}
        XDG_CACHE_HOME: ${{ runner.temp }}/nextstar/data/cache # the model is saved with the rest
        LIBRARIES: ${{ steps.install.outputs.libraries }}
      # -I keeps the working directory and PYTHONPATH from shadowing our packages.
      run: |
        if [[ $LIBRARIES ]]; then export LD_LIBRARY_PATH=$LIBRARIES; fi
        bin="$RUNNER_TEMP/nextstar/venv/bin"
        "$bin/python" -I "$bin/nextstar" action

    # Also after a failure, to keep what was collected. GitHub lets no comment's job save a cache.
    - if: >-
        always() && steps.restore.outcome == 'success'
        && github.event_name != 'issue_comment' && inputs.doctor != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/nextstar/data
        key: ${{ steps.restore.outputs.cache-primary-key }}
