//! Compiles the C library without GMP, or finds the installed one.

#[cfg(feature = "system")]
fn main() {
    let found =
        pkg_config::Config::new().atleast_version(env!("CARGO_PKG_VERSION")).probe("quantity");
    if let Err(error) = found {
        panic!("the feature `system` needs an installed libquantity: {error}");
    }
}

#[cfg(not(feature = "system"))]
fn main() -> std::io::Result<()> {
    use std::{fs, path::Path};

    // Git on Windows checks the links in c/ out as plain files.
    let root = Path::new(if Path::new("c/src").is_dir() { "c" } else { "../.." });
    let (include, src) = (root.join("include"), root.join("src"));

    let mut sources = Vec::new();
    for folder in fs::read_dir(&src)? {
        let folder = folder?.path();
        // The crate wraps neither the command nor the columns.
        if folder.is_dir() && !folder.ends_with("cli") && !folder.ends_with("batch") {
            for file in fs::read_dir(folder)? {
                sources.push(file?.path());
            }
        }
    }
    sources.retain(|file| file.extension() == Some("c".as_ref()) && !file.ends_with("limbs_gmp.c"));
    sources.sort();

    println!("cargo:rerun-if-changed={}", include.display());
    println!("cargo:rerun-if-changed={}", src.display());
    cc::Build::new()
        .std("c11")
        .define("QTY_NO_GMP", None)
        .includes([include, src])
        .files(sources)
        .compile("quantity");
    Ok(())
}
