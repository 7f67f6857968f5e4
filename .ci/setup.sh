# shellcheck shell=bash
# Installs what the checks need, skipping whatever is already there.

DEBIAN_PACKAGES=(
    acl attr bash-completion cppcheck e2fsprogs fd-find fish fuse3 gettext git git-crypt git-lfs jq less
    libcap2-bin libfuse3-dev libnss-extrausers liburing-dev locales locales-all make mandoc musl-tools
    ntfs-3g pkg-config proot python3-venv qemu-user rpm shellcheck strace time tree tzdata xz-utils zsh
)
COREUTILS_VERSION=9.11
OLDEST_RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
# Pinned, so that a new release's new warnings cannot fail an unrelated change.
PYTHON_PACKAGES=(ruff==0.17.8 mypy==2.5.0)

# Not under root's home: some tests run GNU ls as the user nobody.
TOOLS=/opt/lsr-ci
COREUTILS=$TOOLS/coreutils-$COREUTILS_VERSION
GNU_LS=$COREUTILS/bin/ls
PYTHON_TOOLS=$TOOLS/python
OLDEST_RUST=$TOOLS/rust-$OLDEST_RUST_VERSION

install_prerequisites() {
    umask 022
    mkdir -p "$TOOLS"
    install_debian_packages
    install_gnu_ls
    install_rust_source
    install_python_tools
}

install_debian_packages() {
    local package missing=()
    for package in "${DEBIAN_PACKAGES[@]}"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    if ((${#missing[@]})); then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
    fi
}

conda_install() {
    local prefix=$1
    shift
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

install_gnu_ls() {
    [[ -x $GNU_LS ]] || conda_install "$COREUTILS" "coreutils=$COREUTILS_VERSION"
    runuser -u nobody -- "$GNU_LS" --version >/dev/null
}

install_rust_source() {
    local sources version prefix
    sources=$(rustc --print sysroot)/lib/rustlib/src
    if [[ -d $sources/rust/library ]] || timeout 120 rustup component add rust-src; then
        return
    fi
    version=$(rustc --version | cut -d' ' -f2)
    prefix=$TOOLS/rust-src-$version
    conda_install "$prefix" --no-deps "rust-src=$version"
    mkdir -p "$sources"
    ln -sfnT "$prefix/lib/rustlib/src/rust" "$sources/rust"
}

# Without its dependencies, which are a second C toolchain.
install_oldest_rust() {
    [[ -x $OLDEST_RUST/bin/cargo ]] || conda_install "$OLDEST_RUST" --no-deps \
        "rust=$OLDEST_RUST_VERSION" "rust-std-$(uname -m)-unknown-linux-gnu=$OLDEST_RUST_VERSION"
    [[ $("$OLDEST_RUST/bin/rustc" --version) == "rustc $OLDEST_RUST_VERSION"* ]]
}

install_python_tools() {
    [[ -x $PYTHON_TOOLS/bin/pip && -x $PYTHON_TOOLS/bin/python ]] || python3 -m venv --clear "$PYTHON_TOOLS"
    "$PYTHON_TOOLS/bin/pip" install --quiet --disable-pip-version-check "${PYTHON_PACKAGES[@]}"
}
