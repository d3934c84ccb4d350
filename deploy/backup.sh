#!/usr/bin/env bash
# Saves the database and the study's files, and deletes the backups that are 30 days old.
set -euo pipefail
umask 077
webexp=${1:-/opt/intent-study/bin/webexp}
cd /home/study

# First, so that what was erased expires even while the disk is too full for a new backup.
find backups -maxdepth 1 -type f -name 'study-*' -mtime +29 -delete

name=backups/study-$(date --utc +%Y-%m-%d-%H%M%S)
"$webexp" backup study --out "$name.db"
# Status 1 means that a file changed meanwhile, as the ledger's copy may.
tar --create --gzip --file "$name-folder.tar.gz" --exclude 'study.db*' --exclude 'study/.*' study || [[ $? == 1 ]]
