#!/usr/bin/env bash
# Install the commands as a uv tool, from a git URL and from a wheel. Hand on a project from new24 of each, and of a clone.
# Usage: scripts/try_tool_install.sh UV GIT_PYTHON WHEEL_PYTHON
set -euo pipefail
uv=$(realpath "$(command -v "$1")") clone=$(realpath "$(dirname "$0")/..") away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
export UV_TOOL_DIR=$away/tools UV_TOOL_BIN_DIR=$away/bin UV_CACHE_DIR=$("$uv" cache dir) XDG_DATA_HOME=$away/data
export HOME=$away LC_ALL=C.UTF-8

# A repository of the files as they are now, committed or not.
mkdir "$away/source"
cd "$clone"
cp -r points24 compat config examples ./*.py pyproject.toml poetry.lock README.md .gitignore "$away/source"
cd "$away/source"
git init --quiet
git add .
git -c user.name=test -c user.email=test@example.org commit --quiet -m test
"$uv" build --quiet --wheel --out-dir "$away/dist"
cp compat/light.toml "$away"
cd "$away"

# A colleague gets the project through git, when all that it came from is gone.
hand_on() {
    local project=$1 python=$2
    (
        cd "$project"
        "$uv" lock --quiet --python "$python"
        echo '  api_key: sk-my-own-key' >>config/config2.yaml
        git init --quiet
        git add .
        git -c user.name=test -c user.email=test@example.org commit --quiet -m test
    )
    git clone --quiet "$project" "$project, cloned"
    rm -rf "$project"
    (
        cd "$project, cloned"
        test -z "$(grep -rl sk-my-own-key .)"
        echo help | "$uv" run --quiet --python "$python" python game.py | grep 'Correct!'
        ("$uv" run --quiet --python "$python" python team.py 2>&1 || true) | grep 'Copy .*config2.example.yaml'
        rm game.py test_game.py
        "$uv" run --quiet --python "$python" pytest --quiet
        test "$(du -sm .venv | cut -f1)" -lt 300 # all of MetaGPT would take four times that
    )
}

try() {
    local source=$1 python=$2
    "$uv" tool install --quiet --force --python "$python" --config-file light.toml "$source"
    echo help | bin/play24 | grep 'helped 1'
    bin/play24-v2 --version
    bin/grade24 --version
    bin/calc24 3 3 8 8
    bin/sheet24 --hands 1
    bin/new24 "我的 $3"
}
try "git+file://$away/source" "$2" git
try "$(echo "$away"/dist/*.whl)" "$3" wheel
(cd source && "$uv" run --quiet --python "$2" --no-default-groups new24 "../我的 clone")
rm -rf source dist tools
hand_on "我的 git" "$2"
hand_on "我的 wheel" "$3"
hand_on "我的 clone" "$2"
