# shellcheck shell=sh disable=SC2034
# Sets level, the highest tier of Java's compiler, for the command in the arguments. Both launchers read this file.
command=
skip=
for word; do
  case $skip$word in
    --workspace) skip=folder: ;;
    folder:* | --workspace=* | --json) skip= ;;
    *) command=$word && break ;;
  esac
done

# Short commands end before the optimizing compiler would repay the core that it takes.
case $command in
  list | show) level=1 ;;
  *) level=4 ;;
esac
