//! Links the release binary statically on Linux, where the C library allows it.
//!
//! Loading shared libraries and patching addresses takes longer than verifying a game, and the picture, mail and
//! screen code would make every command pay more of both. The usual switch, `-C target-feature=+crt-static`, cannot
//! be set by a package for `cargo install`, so this gives the linker the same instructions directly.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Each shared library that rustc asks for, and the archives to use in its place.
const STAND_INS: [(&str, &[&str]); 7] = [
    ("libc.so", &["libc.a", "libgcc_eh.a", "libgcc.a"]),
    ("libgcc_s.so", &["libgcc_eh.a"]),
    ("libdl.so", &["libdl.a"]),
    ("libm.so", &["libm.a"]),
    ("libpthread.so", &["libpthread.a"]),
    ("librt.so", &["librt.a"]),
    ("libutil.so", &["libutil.a"]),
];

fn is_installed(archive: &str) -> bool {
    let answer = Command::new("cc").arg(format!("-print-file-name={archive}")).output();
    answer.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_absolute())
}

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| env::var(name).unwrap_or_default();
    let is_plain_release = setting("PROFILE") == "release"
        && setting("TARGET") == setting("HOST")
        && setting("TARGET").ends_with("-linux-gnu")
        && setting("CARGO_ENCODED_RUSTFLAGS").is_empty()
        && setting("RUSTC_LINKER").is_empty();
    if !is_plain_release
        || !STAND_INS.iter().flat_map(|(_, archives)| *archives).all(|archive| is_installed(archive))
    {
        return Ok(());
    }
    let folder = PathBuf::from(setting("OUT_DIR"));
    for (library, archives) in STAND_INS {
        fs::write(folder.join(library), format!("GROUP(-l:{})", archives.join(" -l:")))?;
    }
    for argument in [&format!("-L{}", folder.display()), "-static", "-no-pie"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}
