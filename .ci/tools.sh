# shellcheck shell=bash
# Installs what the suites need, where it is missing. Sourced by run and full.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/paddock-ci

need_packages() {
  if ! dpkg --status "$@" >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
  fi
}

# NAME PACKAGE...: a virtual environment at $tools/NAME.
need_python_tools() {
  python3 -m venv "$tools/$1"
  "$tools/$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}

# NAME PACKAGE...: a conda-forge environment at $tools/NAME.
need_conda_package() {
  [ -d "$tools/$1/bin" ] || micromamba create --yes --quiet --prefix "$tools/$1" --channel conda-forge "${@:2}"
}

need_jdk() {
  if ! sh .mvn/find-jdk.sh >/dev/null 2>&1; then
    need_conda_package jdk 'openjdk=25'
    export PADDOCK_JDK=$tools/jdk/lib/jvm
  fi
}

need_cluster_tools() {
  need_conda_package kubernetes 'kubernetes-server=1.34' 'kubernetes-client=1.34' etcd
  need_conda_package minio minio-server
  need_conda_package llama 'llama.cpp=*=cpu*'
  need_python_tools worker --editable installer/worker
  need_python_tools kserve kserve==0.20.0 kserve-storage==0.20.0 gguf
  [ -f "$tools/starter-gguf/model.gguf" ] || "$tools/kserve/bin/python" .ci/starter_gguf.py "$tools/starter-gguf"
}
