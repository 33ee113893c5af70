//! The desktop game as each system expects to find it: the program, its icon and its entry.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{VERSION, copy, write};
use crate::process::{Run, command, root};

/// Both icon containers below take a PNG file of this size as it is.
const ICON_PX: u8 = 128;
/// Where a Windows program says where its PE header is, and where that gives its subsystem.
const PE_POINTER_OFFSET: usize = 0x3C;
const SUBSYSTEM_OFFSET: usize = 92;
const GUI_SUBSYSTEM: u8 = 2;

/// `os` is spelt as in [`std::env::consts::OS`].
pub fn lay_out(os: &str, program: &Path, folder: &Path) -> Result<()> {
    let (icon, packaging) = (root().join("tools/art/icon.png"), root().join("tools/packaging"));
    let is_usual = image::image_dimensions(&icon)? == (ICON_PX.into(), ICON_PX.into());
    ensure!(is_usual, "tools/art/icon.png must be {ICON_PX} pixels square");
    match os {
        "windows" => {
            // A terminal looks for `hadal.com` first, and waits only for a program with a console.
            copy(program, &folder.join("hadal.com"))?;
            write(&folder.join("hadal.exe"), without_console(fs::read(program)?)?)?;
            write(&folder.join("hadal.ico"), ico(&fs::read(icon)?))
        }
        "macos" => {
            let bundle = folder.join("Hadal.app/Contents");
            let entry = fs::read_to_string(packaging.join("Info.plist"))?;
            copy(program, &bundle.join("MacOS/hadal"))?;
            write(&bundle.join("Info.plist"), entry.replace("@VERSION@", VERSION))?;
            write(&bundle.join("Resources/hadal.icns"), icns(&fs::read(icon)?))
        }
        _ => {
            let icons = folder.join(format!("share/icons/hicolor/{ICON_PX}x{ICON_PX}/apps"));
            let entry = folder.join("share/applications/hadal.desktop");
            copy(program, &folder.join("bin/hadal"))?;
            copy(&packaging.join("hadal.desktop"), &entry)?;
            copy(&icon, &icons.join("hadal.png"))
        }
    }
}

pub fn add_completions(os: &str, program: &Path, folder: &Path) -> Result<()> {
    let scripts: &[_] = match os {
        "windows" => &[("powershell", "hadal-completions.ps1")],
        _ => &[
            ("bash", "share/bash-completion/completions/hadal"),
            ("fish", "share/fish/vendor_completions.d/hadal.fish"),
            ("zsh", "share/zsh/site-functions/_hadal"),
        ],
    };
    scripts.iter().try_for_each(|(shell, path)| {
        write(&folder.join(path), command(program).args(["completions", shell]).read()? + "\n")
    })
}

/// A Windows program, marked so that no console opens with it.
pub fn without_console(mut program: Vec<u8>) -> Result<Vec<u8>> {
    let subsystem = subsystem_mut(&mut program).context("it is no Windows program")?;
    *subsystem = GUI_SUBSYSTEM;
    Ok(program)
}

fn subsystem_mut(program: &mut [u8]) -> Option<&mut u8> {
    let start = u32::from_le_bytes(*program.get(PE_POINTER_OFFSET..)?.first_chunk()?);
    let header = program.get_mut(start as usize..).filter(|it| it.starts_with(b"PE\0\0"))?;
    header.get_mut(SUBSYSTEM_OFFSET)
}

/// A directory of one picture, with one plane of 32 bits, and then that picture.
fn ico(png: &[u8]) -> Vec<u8> {
    let directory = [0, 0, 1, 0, 1, 0, ICON_PX, ICON_PX, 0, 0, 1, 0, 32, 0];
    let [len_bytes, offset] = [png.len(), directory.len() + 8].map(|it| (it as u32).to_le_bytes());
    [&directory[..], &len_bytes, &offset, png].concat()
}

fn icns(png: &[u8]) -> Vec<u8> {
    let chunk =
        |tag: &[u8], body: &[u8]| [tag, &(body.len() as u32 + 8).to_be_bytes(), body].concat();
    chunk(b"icns", &chunk(b"ic07", png))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lays out the headers of a Windows console program in a new folder.
    fn laid_out(systems: &[&str]) -> tempfile::TempDir {
        let (folder, mut headers) = (tempfile::tempdir().unwrap(), [0; 256]);
        (headers[0x3C], headers[0x80], headers[0x81], headers[0xDC]) = (0x80, b'P', b'E', 3);
        let program = folder.path().join("program");
        fs::write(&program, headers).unwrap();
        systems.iter().for_each(|os| lay_out(os, &program, folder.path()).unwrap());
        folder
    }

    #[test]
    fn windows_gets_a_game_without_a_console_and_a_command_with_one() {
        let folder = laid_out(&["windows"]);
        let subsystem = |name| fs::read(folder.path().join(name)).unwrap()[0xDC];
        assert_eq!(["hadal.exe", "hadal.com"].map(subsystem), [2, 3]);
        assert!(without_console(vec![0; 256]).is_err());
    }

    #[test]
    fn windows_and_macos_get_the_icon_whole_in_their_own_containers() {
        let (folder, icon) = (laid_out(&["windows", "macos"]), root().join("tools/art/icon.png"));
        let (read, png) =
            (|path| fs::read(folder.path().join(path)).unwrap(), fs::read(icon).unwrap());
        let (ico, icns) = (read("hadal.ico"), read("Hadal.app/Contents/Resources/hadal.icns"));
        assert!(ico[usize::from(ico[18])..] == png && icns[16..] == png);
        assert_eq!(icns[4..8], (icns.len() as u32).to_be_bytes());
        assert!(
            String::from_utf8(read("Hadal.app/Contents/Info.plist")).unwrap().contains(VERSION)
        );
    }
}
