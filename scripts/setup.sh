# What the other scripts share: they source this file, and then ask for what they need.
# Tools that do not come from apt are installed under target/tools.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools=$PWD/target/tools
PATH=$tools/bin:$tools/python/bin:$PATH:$HOME/.cargo/bin

# Prints the heading of a script's next part.
step() { printf '\n== %s\n' "$*"; }

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# Succeeds if a command is on the path.
have() { command -v "$1" >/dev/null; }

# Prints the comment at the top of the calling script, and exits with the status given.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "scripts/${0##*/}"
    exit "$1"
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs any of the named Debian packages that are missing.
need_packages() {
    if ! have dpkg-query; then
        echo "There is no apt here. If a step fails, install your system's equivalents of: $*" >&2
        return
    fi
    local package
    local missing=()
    for package; do
        [[ $(dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    step "Installing ${missing[*]}"
    # One source that cannot be reached fails the update, and may not matter.
    as_root apt-get -qq update || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" \
        >/dev/null || fail "could not install the Debian packages ${missing[*]}"
}

# need_cargo_command COMMAND COMPONENT: installs the rustup component unless `cargo COMMAND` works.
need_cargo_command() {
    cargo "$1" --version &>/dev/null || rustup component add "$2" || fail "could not install Rust's $2"
}

need_cbindgen() {
    [[ $(cbindgen --version 2>/dev/null) == "cbindgen 0.29."* ]] && return
    step "Installing cbindgen"
    cargo install --quiet --locked --debug --root "$tools" --version '^0.29' cbindgen ||
        fail "could not install cbindgen 0.29"
    hash -r
}

# Installs any of the named programs that are missing, from the PyPI packages of the same names.
need_python_tools() {
    local tool
    local missing=()
    for tool; do
        "$tool" --help &>/dev/null || missing+=("$tool")
    done
    ((${#missing[@]})) || return 0
    need_packages python3-venv
    step "Installing ${missing[*]}"
    { python3 -m venv "$tools/python" && "$tools/python/bin/pip" install --quiet "${missing[@]}"; } ||
        fail "could not install ${missing[*]} from PyPI"
    hash -r
}

# Succeeds if Rust has the standard library for a target, or rustup could add it.
have_rust_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1" 2>/dev/null
}

# Switches to conda-forge's Rust, together with the conda package named, for when rustup cannot add a component.
use_conda_rust() {
    local version=1.94
    local folder=$tools/$1
    have micromamba || fail "could not install $1: it needs either rustup or micromamba"
    [[ -x $folder/bin/cargo ]] ||
        micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "rust=$version" "$1=$version" ||
        fail "could not install rust and $1 $version from conda-forge"
    PATH=$folder/bin:$PATH
    hash -r
}

# Prints the names of the functions that a generated header declares, sorted, one a line.
declared_functions() {
    grep -v '^ \*\|^/\*' "$1" | grep -oE '\bt?gl[A-Z]\w*\(' | tr -d '(' | sort -u
}

# Configures a CMake build folder, with any further arguments as options, and builds it.
cmake_build() {
    local folder=$1
    shift
    cmake -S . -B "$folder" "$@"
    cmake --build "$folder" --parallel "$(nproc)"
}

[[ ${1-} != -h && ${1-} != --help ]] || usage 0
have cargo || fail "cargo was not found: install Rust from https://rustup.rs"
