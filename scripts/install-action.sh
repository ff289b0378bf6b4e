#!/usr/bin/env bash
# The Action's install step: puts nextstar and its pinned packages in $RUNNER_TEMP/nextstar/venv.
# $PYTHON is the one that setup-python found, if it found one.
set -euo pipefail
unset PYTHONPATH PYTHONHOME # the build's own processes would read them in spite of -I
mkdir -p "$RUNNER_TEMP/nextstar"
cd "$RUNNER_TEMP/nextstar"

will_do() { "$1" -I -c 'import pip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

# setup-python's builds look for their library under /opt/hostedtoolcache, which is not where a
# self-hosted runner or a container has it. They do not start at all on an older glibc.
libraries="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
if [[ $PYTHON ]] && LD_LIBRARY_PATH=$libraries will_do "$PYTHON"; then
  export LD_LIBRARY_PATH=$libraries
  echo "libraries=$libraries" >>"$GITHUB_OUTPUT"
elif will_do python3; then
  PYTHON=$(command -v python3)
else
  echo "::error title=nextstar::setup-python has no Python that starts on this machine." \
    "Install Python 3.11 or later with pip, as python3, or use an image that has it."
  exit 1
fi

pip=("$PYTHON" -I -m pip --disable-pip-version-check)
if [[ ! -x uv/bin/uv ]]; then # a team's job has a step for each member
  "${pip[@]}" install --quiet --root-user-action ignore --no-compile --target uv \
    --constraint "$GITHUB_ACTION_PATH/requirements-dev.txt" uv
fi

# uv reads none of pip's settings, and a self-hosted runner may have a mirror or a certificate there.
settings=$("${pip[@]}" config list)
setting() { sed -n "/^[^=]*\.$1='/{s///; s/'$//p; q;}" <<<"$settings"; }
index=${UV_DEFAULT_INDEX:-$(setting index-url)} cert=${SSL_CERT_FILE:-$(setting cert)}
if [[ $index ]]; then export UV_DEFAULT_INDEX=$index; fi
if [[ $cert ]]; then export SSL_CERT_FILE=$cert; fi

uv=(uv/bin/uv --quiet --system-certs --no-python-downloads --cache-dir uv/cache)
"${uv[@]}" venv --allow-existing --no-project --python "$PYTHON" venv
"${uv[@]}" pip install --python venv/bin/python \
  --constraints "$GITHUB_ACTION_PATH/requirements.txt" "$GITHUB_ACTION_PATH"
