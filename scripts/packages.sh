# shellcheck shell=sh
# Finds which system packages are missing and installs them, asking first at a terminal.
# Sourced by the other scripts: call the need_* functions, then install_missing.

missing_packages=
missing_list=

has() { command -v "$1" >/dev/null 2>&1; }

is_linux() { [ "$(uname -s)" = Linux ]; }

has_library() {
    PATH="$PATH:/sbin:/usr/sbin" ldconfig -p 2>/dev/null | grep -qF "$1" ||
        [ -e "/usr/lib/$1" ] || [ -e "/usr/lib64/$1" ]
}

# need WHAT DEBIAN_PACKAGE TEST...: notes the package unless the test passes.
need() {
    what=$1 package=$2
    shift 2
    "$@" >/dev/null 2>&1 && return
    case "$missing_packages " in *" $package "*) return 0 ;; esac
    missing_packages="$missing_packages $package"
    missing_list="$missing_list  $what (Debian: $package)
"
}

need_to_play() {
    if ! has cargo; then
        echo "Rust is not installed, or cargo is not on PATH. Install it with rustup." >&2
        exit 2
    fi
    is_linux || return 0
    need "pkg-config" pkg-config has pkg-config
    need "ALSA headers, for sound" libasound2-dev pkg-config --exists alsa
    need "udev headers, for game pads" libudev-dev pkg-config --exists libudev
    need "Xlib, for the window" libx11-6 has_library libX11.so.6
    need "Xlib's locale data" libx11-data test -d /usr/share/X11/locale
    need "Xcursor, for the window" libxcursor1 has_library libXcursor.so.1
}

need_armv7_linux() {
    need "qemu-arm" qemu-user has qemu-arm
    need "GCC for 32-bit ARM" gcc-arm-linux-gnueabihf has arm-linux-gnueabihf-gcc
    need "glibc for 32-bit ARM" libc6-dev-armhf-cross test -e /usr/arm-linux-gnueabihf/lib/crt1.o
}

need_for_model() {
    need_armv7_linux
    need "GNU time" time test -x /usr/bin/time
    takes_plugins qemu-arm && return
    need "GLib, for the model's QEMU" libglib2.0-0 has_library libgmodule-2.0.so.0
    need "GnuTLS, for the model's QEMU" libgnutls30 has_library libgnutls.so.30
}

need_to_test() {
    need "ShellCheck" shellcheck has shellcheck
    need "Cppcheck" cppcheck has cppcheck
    need "Python 3 with venv" python3-venv python3 -c "import ensurepip, venv"
    is_linux || return 0
    need "Xvfb, a virtual display" xvfb has Xvfb
    need "xdotool, to press keys on it" xdotool has xdotool
    need "xwininfo, to find its windows" x11-utils has xwininfo
    need "setxkbmap, to change its keyboard's layout" x11-xkb-utils has setxkbmap
    need "Openbox, to manage its windows" openbox has openbox
    need "Chromium, to open reports" chromium has chromium
    need "a C++ compiler, for the BulletML oracle" g++ has c++
    need "libbulletml, the oracle itself" libbulletml-dev test -d /usr/include/bulletml
    need "Valgrind, to check the cache model" valgrind has valgrind
    need_for_model
}

need_for_port() {
    is_linux || return 0
    case $1 in
    cortex-a9 | cortex-m) need "QEMU's ARM boards" qemu-system-arm has qemu-system-arm ;;
    pico2)
        need "Node.js" nodejs has node
        need "npm" npm has npm
        ;;
    libretro) need "RetroArch" retroarch has retroarch ;;
    web) need "Node.js" nodejs has node ;;
    vita-stand-in)
        need_armv7_linux
        need "Python 3, to unpack the package" python3 has python3
        ;;
    windows) need "GCC for Windows" gcc-mingw-w64-x86-64-win32 has x86_64-w64-mingw32-gcc ;;
    wine)
        need_for_port windows
        need "Wine" wine has wine
        ;;
    handhelds)
        need_armv7_linux
        need "GCC for AArch64" gcc-aarch64-linux-gnu has aarch64-linux-gnu-gcc
        need "glibc for AArch64" libc6-dev-arm64-cross test -e /usr/aarch64-linux-gnu/lib/crt1.o
        ;;
    esac
}

need_for_benchmark() {
    case $1 in
    patterns)
        need "a C++ compiler, for libbulletml's driver" g++ has c++
        need "libbulletml, to compare with" libbulletml-dev test -d /usr/include/bulletml
        ;;
    sprites)
        need "pkg-config" pkg-config has pkg-config
        need "SDL2, to compare with" libsdl2-dev pkg-config --exists sdl2
        need "pixman, to compare with" libpixman-1-dev pkg-config --exists pixman-1
        need "Valgrind, to count instructions" valgrind has valgrind
        ;;
    scaling) need "Valgrind, to count instructions" valgrind has valgrind ;;
    arm) need_for_model ;;
    esac
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_missing() {
    [ -n "$missing_packages" ] || return 0
    printf 'These are missing:\n%s' "$missing_list" >&2
    if ! has apt-get || { [ "$(id -u)" != 0 ] && ! has sudo; }; then
        echo "Install them with your package manager, then run this again." >&2
        exit 2
    fi
    if [ -t 0 ]; then
        printf 'Install them with apt-get? [Y/n] ' >&2
        read -r answer || answer=no
        case $answer in
        "" | [Yy]*) ;;
        *)
            echo "Nothing was installed." >&2
            exit 2
            ;;
        esac
    fi
    # One unreachable source fails the update, though the packages may still be had from the rest.
    as_root apt-get update -qq >&2 || true
    # shellcheck disable=SC2086 # One word for each package.
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends $missing_packages >&2
}

# The addresses from which this system gets Debian's own archive.
debian_mirrors() {
    codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt-get fills these in.
    apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' |
        sed -En "s/^($codename|stable) main //p" | sort -u
}

# download FOLDER ARCHITECTURE SUITE WORD...: runs `apt-get WORD...` in a new FOLDER, with package
# lists of its own, so it needs no root and changes nothing on the system. The suite is one of
# Debian's, or empty for the system's own.
download() (
    folder=$1 architecture=$2 suite=$3
    shift 3
    if ! has apt-get || { [ -n "$suite" ] && ! grep -qx ID=debian /etc/os-release; }; then
        echo "Only on Debian can this get what \`apt-get $*\` gives for $architecture${suite:+ in $suite}." \
            "Unpack that in ${folder%/*} by hand, then run this again." >&2
        exit 2
    fi
    rm -rf "$folder"
    mkdir -p "$folder/lists/partial"
    cd "$folder" || exit
    cat >apt.conf <<END
APT { Architecture "$architecture"; Sandbox::User "$(id -un)"; };
Dir { State "$PWD"; State::status "/dev/null"; Cache "$PWD"; };
END
    if [ -n "$suite" ]; then
        if [ "$1" = source ]; then kind=deb-src; else kind=deb; fi
        debian_mirrors | sed "s/.*/$kind & $suite main/" >sources.list
        echo "Dir::Etc { SourceList \"$PWD/sources.list\"; SourceParts \"/dev/null\"; };" >>apt.conf
    fi
    own_apt() { apt-get -qq -c apt.conf -o APT::Architectures="$architecture" "$@" >&2; }
    # One unreachable source fails the update, though the packages may still be had from the rest.
    own_apt update || true
    own_apt "$@"
)

# unpack_packages FOLDER ARCHITECTURE SUITE PACKAGE...: puts their files in FOLDER/usr.
unpack_packages() (
    into=$1 architecture=$2 suite=$3
    shift 3
    download "$into/apt" "$architecture" "$suite" download "$@"
    for package in "$into"/apt/*.deb; do dpkg-deb --extract "$package" "$into/apt/unpacked"; done
    mv "$into/apt/unpacked/usr" "$into"
    rm -r "${into:?}/apt"
)

takes_plugins() { "$1" -h 2>/dev/null | grep -q '^-plugin'; }

# Debian 13's qemu-arm is static and cannot load the model's plugin. Debian 12's runs there, given
# three small libraries. crates/model/src/qemu.rs looks for it in the same place.
unpack_qemu_for_model() (
    qemu=${XDG_CACHE_HOME:-$HOME/.cache}/hadal/qemu
    if ! is_linux || takes_plugins qemu-arm || [ -e "$qemu/qemu-arm" ]; then exit 0; fi
    echo "This qemu-arm cannot load plugins, so Debian 12's goes to $qemu." >&2
    [ -d "$qemu/usr" ] || unpack_packages "$qemu" "$(dpkg --print-architecture 2>/dev/null || uname -m)" \
        bookworm qemu-user libcapstone4 libnuma1 liburing2
    mv "$qemu"/usr/lib/*/lib*.so.* "$qemu/usr/bin/qemu-arm" "$qemu"
    rm -r "${qemu:?}/usr"
)
