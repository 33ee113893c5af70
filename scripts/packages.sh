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
    need_armv7_linux
}

need_for_port() {
    is_linux || return 0
    case $1 in
    cortex-a9 | cortex-m) need "QEMU's ARM boards" qemu-system-arm has qemu-system-arm ;;
    libretro) need "RetroArch" retroarch has retroarch ;;
    web) need "Node.js" nodejs has node ;;
    vita) need_armv7_linux ;;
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
    arm) need_armv7_linux ;;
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
