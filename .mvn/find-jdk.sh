#!/bin/sh
# Prints the home of a JDK 25, or says how to get one and fails.
# PADDOCK_JDK names the only place to look.

is_jdk_25() {
  [ -x "$1/bin/javac" ] && grep -Eqs '^JAVA_VERSION="25[."]' "$1/release"
}

if [ -n "${PADDOCK_JDK-}" ]; then
  set -- "$PADDOCK_JDK"
  where="in PADDOCK_JDK ($PADDOCK_JDK)"
else
  on_path=$(readlink -f "$(command -v javac)" 2>/dev/null)
  set -- "${JAVA_HOME-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME-}"/.sdkman/candidates/java/* "${HOME-}"/.jdks/* "${CONDA_PREFIX-}/lib/jvm"
  where="in JAVA_HOME, on the PATH or in the usual folders"
fi

for home in "$@"; do
  if is_jdk_25 "$home"; then
    printf '%s\n' "$home"
    exit 0
  fi
done

cat >&2 <<EOF
Paddock needs JDK 25 and found none $where.
Install it in one of these ways, then run the command again:
  Debian 13, Ubuntu 24.04 or later   sudo apt-get install openjdk-25-jdk
  macOS                              brew install --cask temurin@25
  without root                       unpack Temurin 25 from https://adoptium.net and set PADDOCK_JDK to its folder
EOF
exit 1
