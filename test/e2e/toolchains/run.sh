#!/bin/sh
# Installs the clients that are missing into .cache/tools, then runs their tests. Arguments go to vitest.
set -eu
cd "$(dirname "$0")/../../.."
tools="$PWD/.cache/tools"

if ! [ -x "$tools/conda/bin/gh" ]; then
  if command -v micromamba >/dev/null; then
    # Without cgo, Go needs no C compiler.
    micromamba create -y -q -p "$tools/conda" -c conda-forge python=3.13 pip go-nocgo grpcurl gh
  else
    echo 'micromamba is not installed: Python 3.13, Go, grpcurl and gh are tested only if they are on the PATH' >&2
  fi
fi
if ! [ -d "$tools/grpc/node_modules/@grpc/grpc-js" ]; then
  npm install --prefix "$tools/grpc" --ignore-scripts --no-audit --no-fund @grpc/grpc-js@1 @grpc/proto-loader
fi

npm run -s build
PATH="$tools/conda/bin:$PATH" OUTGATE_TEST_TOOLS="$tools" exec npx vitest run test/e2e/toolchains "$@"
