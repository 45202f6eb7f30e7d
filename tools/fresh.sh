#!/usr/bin/env bash
# Run the README's two commands on the last commit, in a fresh minimal Debian 12
source "$(dirname "$0")/common.bash"

suite=bookworm
system=$work/fresh

# The first Debian archive that this machine's apt uses.
find_mirror() {
    # shellcheck disable=SC2016 # apt expands this.
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

# Runs a shell command in the new system. Only the proxy settings follow it there, and its mounts
# are private, so they end with it. A test of the command needs a pseudo-terminal.
inside() {
    as_root unshare --mount --pid --fork --mount-proc="$system/proc" \
        env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root ${http_proxy:+"http_proxy=$http_proxy"} \
        chroot "$system" bash -c "mount -t devpts devpts /dev/pts && $1"
}

need_packages debootstrap debian-archive-keyring git
mirror=$(find_mirror)
[[ -n $mirror ]] || die "apt knows no Debian archive: run apt-get update on a Debian machine"

say "installing Debian $suite in $system"
mkdir -p "$work"
as_root rm -rf --one-file-system "$system"
quietly as_root debootstrap --variant=minbase "$suite" "$system" "$mirror"
git -C "$root" archive --prefix=libquantity/ HEAD | as_root tar -x -C "$system"

for command in './dev run pods docs/examples/shop' './dev test'; do
    grep -qF "$command" "$system/libquantity/README.md" || die "README.md does not give: $command"
    say "$command"
    inside "cd /libquantity && $command"
done
say "both commands work in a fresh Debian $suite"
