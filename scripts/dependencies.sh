#!/bin/sh
# Installs the npm packages, unless they are already those of the lock file.
set -eu
cd "$(dirname "$0")/.."
stamp=node_modules/.truepoint-lock
cmp -s package-lock.json "$stamp" && exit 0
# Every native part comes prebuilt, so no install script needs to run.
npm ci --ignore-scripts --no-audit --no-fund
cp package-lock.json "$stamp"
