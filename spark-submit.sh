#!/usr/bin/env bash
# ./spark-submit.sh [spark-submit options] -- run ...
# Uses the checkout's environment if there is one, and else the commfind on the PATH.
set -euo pipefail
PATH="$(cd "$(dirname "$0")" && pwd)/.venv/bin:$PATH"
exec commfind submit "$@"
