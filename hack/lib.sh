# shellcheck shell=bash
# Shared by the scripts in this folder.

# shellcheck disable=SC2034  # read by the scripts that source this file
repo=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
cache=${BATCHJOB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/batchjob-operator}

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

# as_root WHY COMMAND...: says what root is for before sudo asks for a password.
as_root() {
  local why=$1
  shift
  if ((EUID == 0)); then
    "$@"
    return
  fi
  say "Root is needed to $why."
  command -v sudo >/dev/null || die "sudo is not installed: run this as root"
  sudo env "PATH=$PATH:/usr/sbin:/sbin" "BATCHJOB_CACHE=$cache" "$@"
}
