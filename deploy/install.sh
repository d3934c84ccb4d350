#!/usr/bin/env bash
# Usage: sudo deploy/install.sh DOMAIN [options of `webexp init`]
# Takes a fresh Debian or Ubuntu machine to a running, closed study behind Caddy, with daily backups.
# Run it again from a newer checkout to upgrade. docs/deploying.md says what goes where.
set -euo pipefail
umask 022

SOURCE=$(dirname "$(dirname "$(realpath "$0")")")
PROGRAM=/opt/intent-study
RELEASES=/opt/intent-study-releases
STUDY=/home/study/study
# Exists from the study's creation until its address is printed, so that a broken-off run can be repeated.
UNFINISHED=/home/study/.setting-up

fail() {
  echo "Error: $*" >&2
  exit 1
}

step() { echo "== $*" >&2; }

# False in a chroot or while an image is built: the services then start at the next boot.
has_systemd() { [[ -d /run/systemd/system ]]; }

as_study() (
  # The file is systemd's, and a shell would trip over the & in an address.
  while IFS= read -r setting; do
    export "${setting//[\"\']/}"
  done < <(grep --no-messages --extended-regexp '^[A-Z_]+=' /home/study/environment)
  umask 077
  cd /home/study
  runuser --user study -- "$@"
)

answers() {
  curl --fail --silent --max-time 5 --retry "$2" --retry-delay 2 --retry-all-errors "$1/health" >/dev/null
}

install_packages() {
  step "Installing Caddy and Python"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  "${apt[@]}" update
  "${apt[@]}" install --no-install-recommends python3-venv >/dev/null
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    fail "This system's Python is older than 3.11. Use Debian 12, Ubuntu 24.04 or newer."
  "${apt[@]}" install --no-install-recommends ca-certificates caddy curl >/dev/null
}

# Beside the release that is running, which stays as it is if anything fails.
build_release() {
  step "Installing the program"
  mkdir -p "$RELEASES"
  release=$(mktemp --directory "$RELEASES/XXXXXX")
  trap 'rm -rf "$release"' EXIT
  chmod 755 "$release"
  python3 -m venv "$release"
  "$release/bin/pip" install --quiet --no-cache-dir --constraint "$SOURCE/requirements.lock" "${SOURCE}[postgres]"
}

prepare_study() {
  local findings is_new=false
  id study &>/dev/null || useradd --create-home --shell /bin/bash study
  install --directory --owner study --group study --mode 700 /home/study/backups
  if [[ ! -e $STUDY/study.toml ]]; then
    step "Writing a new study"
    as_study "$release/bin/webexp" init "$STUDY" \
      --researcher "Your name" --email you@example.invalid --institution "Your institution" "$@" >/dev/null
    touch "$UNFINISHED"
    is_new=true
  elif (($#)); then
    echo "The study exists, so $* is not applied. Its details are edited on the dashboard." >&2
  fi
  if ! findings=$(as_study "$release/bin/webexp" check "$STUDY"); then
    grep ^problem <<<"$findings" >&2 || true
    # It holds only what these options gave it, and the next run may bring better ones.
    if $is_new; then (cd "$STUDY" && rm {study,plan}.toml {consent,instructions,debrief}.md triplets.csv); fi
    fail "Nothing that was running has changed. Mend that, and run the script again."
  fi
  if [[ -e $UNFINISHED ]]; then
    as_study "$release/bin/webexp" close "$STUDY" >/dev/null
  elif [[ -x $PROGRAM/bin/webexp ]]; then
    step "Backing up, with the release that wrote the data"
    as_study bash -s "$PROGRAM/bin/webexp" <"$SOURCE/deploy/backup.sh"
  fi
}

switch_to_release() {
  step "Starting the study"
  install "$SOURCE/deploy/backup.sh" /usr/local/bin/webexp-backup
  install --mode 644 "$SOURCE"/deploy/webexp{.service,-backup.service,-backup.timer} /etc/systemd/system/
  # A Caddyfile that differs is kept beside the new one.
  sed "s/{\$DOMAIN:[^}]*}/$domain/" "$SOURCE/deploy/Caddyfile" >"$release/Caddyfile"
  install --compare --backup=numbered --mode 644 "$release/Caddyfile" /etc/caddy/Caddyfile
  systemctl enable --quiet caddy webexp webexp-backup.timer
  if has_systemd; then
    systemctl daemon-reload
    systemctl stop webexp
  fi
  trap - EXIT
  rm -rf "$PROGRAM"
  ln --symbolic "$release" "$PROGRAM"
  ln --symbolic --force "$PROGRAM"/bin/{webexp,analysis} /usr/local/bin/
  if has_systemd; then
    systemctl start webexp webexp-backup.timer
    systemctl reload-or-restart caddy
    answers http://127.0.0.1:8000 60 || fail "The study did not start. This says why: journalctl -u webexp"
    answers "https://$domain" 20 ||
      echo "https://$domain does not answer yet. Its name must point at this machine, with ports 80 and 443" \
        "open. Caddy keeps trying." >&2
  fi
  find "$RELEASES" -mindepth 1 -maxdepth 1 ! -path "$release" -exec rm -rf {} +
}

domain=${1:-}
domain=${domain,,}
domain=${domain#http*://}
domain=${domain%/}
[[ $domain =~ ^[a-z0-9][a-z0-9.-]*$ ]] ||
  fail "Name the domain that points at this machine: sudo $0 study.example.org"
[[ $EUID == 0 ]] || fail "This needs root: sudo $0 $*"
command -v apt-get >/dev/null || fail "This is for Debian and Ubuntu. docs/deploying.md has other ways."

install_packages
build_release
prepare_study "${@:2}"
switch_to_release

if [[ -e $UNFINISHED ]]; then
  address=$(as_study "$PROGRAM/bin/webexp" password "$STUDY" --link "https://$domain")
  rm "$UNFINISHED"
  echo "The study is installed, and closed to participants. Choose your password here; the address works once:"
  echo "$address"
else
  echo "The study is upgraded, with its data, settings and password: https://$domain/admin"
fi
