//! Packs the WebAssembly, scripts and styles into one HTML file. `web/build` runs it from the repository's root.

#[path = "../../../src/render/page/source.rs"]
mod source;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use source::{joined, policy_source};
use wasm_bindgen_cli_support::Bindgen;

const LARGEST_PAGE: usize = 1_750_000;

fn read(path: impl AsRef<Path>) -> Result<String> {
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.as_ref().display()))
}

/// Adds a module to `sources` after those that it imports, as a browser would run them.
fn gather(module: &Path, seen: &mut Vec<PathBuf>, sources: &mut Vec<String>) -> Result<()> {
    let module = module.canonicalize().with_context(|| format!("cannot find {}", module.display()))?;
    if seen.contains(&module) {
        return Ok(());
    }
    seen.push(module.clone());
    let source = read(&module)?;
    for line in source.lines().filter(|line| line.starts_with("import ") || line.starts_with("} from ")) {
        if let Some(path) = line.split('"').nth(1) {
            gather(&module.with_file_name(path), seen, sources)?;
        }
    }
    sources.push(source);
    Ok(())
}

fn script() -> Result<String> {
    let mut sources = Vec::new();
    gather(Path::new("web/page/main.js"), &mut Vec::new(), &mut sources)?;
    Ok(joined(&sources))
}

fn style() -> Result<String> {
    let shared = ["theme", "stage", "replay"].map(|name| format!("src/render/page/{name}.css"));
    let own = ["page", "home", "table"].map(|name| format!("web/page/{name}.css"));
    Ok(joined(&shared.iter().chain(&own).map(read).collect::<Result<Vec<_>>>()?))
}

/// The worker's script, and the WebAssembly that it loads as gzip in base64.
fn engine(wasm: &str) -> Result<(String, String)> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).no_modules(true)?.remove_name_section(true).remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&bound.wasm_mut().emit_wasm())?;
    let worker = joined(&[bound.js(), &read("web/page/worker/worker.js")?]);
    Ok((worker, STANDARD.encode(gzip.finish()?)))
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, wasm, out] = &arguments[..] else { bail!("give the WebAssembly, and the page to write") };
    let (worker, engine) = engine(wasm)?;
    let script = script()?;
    let style = style()?;
    let parts = [
        ("stage", read("src/render/page/stage.html")?),
        ("controls", read("src/render/page/controls.html")?),
        ("style_source", policy_source(&style)),
        ("script_source", policy_source(&script)),
        ("style", style),
        ("script", script),
        ("worker", worker),
        ("engine", engine),
    ];
    let mut page = read("web/page/page.html")?;
    for (name, part) in parts {
        ensure!(!part.contains("</script"), "the {name} would end its element early");
        page = page.replacen(&format!("{{{{{name}}}}}"), &part, 1);
    }
    fs::write(out, &page).with_context(|| format!("cannot write {out}"))?;
    println!("Wrote {out}: {} bytes", page.len());
    ensure!(page.len() <= LARGEST_PAGE, "the page may have {LARGEST_PAGE} bytes");
    Ok(())
}
