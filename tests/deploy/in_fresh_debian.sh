#!/usr/bin/env bash
# Installs, uses and upgrades a study in a new Debian root. `make test-server` calls it from the project's root.
# Set ROOT to use a root that debootstrap has just made, and to keep it.
set -euo pipefail

root=${ROOT:-}
if [[ -z $root ]]; then
  root=$(mktemp --directory)
  trap 'rm -rf --one-file-system "$root"' EXIT
  chmod 755 "$root"
  debootstrap --variant=minbase --include=systemd,ca-certificates bookworm "$root" >/dev/null
fi
mkdir "$root/source"
git ls-files -z --cached --others --exclude-standard | tar --create --null --files-from - | tar --extract -C "$root/source"
# The root reaches the package servers as this machine does, and no package starts a service in it.
cp /etc/resolv.conf /etc/hosts "$root/etc/"
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/outer-certificates.crt"
printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"

# Its mounts and processes end with each call.
inside() {
  unshare --mount --pid --fork --kill-child "${@:2}" --root "$root" --mount-proc \
    env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root DEBIAN_FRONTEND=noninteractive \
    PIP_CERT=/etc/outer-certificates.crt bash -o pipefail -ec "$1"
}
steps="/opt/intent-study/bin/python /source/tests/deploy/steps.py"

inside "/source/deploy/install.sh localhost --recruiter prolific && exit 1; [[ ! -e /home/study/study/study.toml ]]"
inside "/source/deploy/install.sh localhost | tee /root/printed"
inside "systemd-analyze verify /etc/systemd/system/webexp*; systemctl is-enabled caddy webexp webexp-backup.timer"
# In a network of its own, Caddy takes no port from this machine and can reach nobody.
inside "apt-get -qq install --no-install-recommends iproute2 >/dev/null"
inside "ip link set lo up; $steps first_use" --net
inside "/source/deploy/install.sh localhost | tee /root/printed-again"
inside "ip link set lo up; $steps after_the_upgrade" --net
inside "$steps backups_expire"
inside "sed -i 's/^declined_code = .*/declined_code = \"X\"/' /home/study/study/study.toml
  before=\$(readlink /opt/intent-study)
  /source/deploy/install.sh localhost && exit 1
  [[ \$(echo /opt/intent-study-releases/*) == \$before && -x /usr/local/bin/webexp ]]"
echo "The server script passed."
