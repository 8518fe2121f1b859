//! Packs the WebAssembly, scripts and styles into one HTML file, and that into an app. `web/build` runs it from the repository's root.

mod app;
#[path = "../../../src/render/page/source.rs"]
mod source;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use app::app_of;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use libdeflater::{CompressionLvl, Compressor};
use source::{joined, policy_source};
use wasm_bindgen_cli_support::Bindgen;

/// The page unpacks one piece of its engine while it reads the next.
const PIECE_BYTES: usize = 48 << 10;

fn read(path: impl AsRef<Path>) -> Result<String> {
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.as_ref().display()))
}

/// Adds a module to `found` after those that it imports, as a browser would run them. `importers` led to it.
fn gather(module: &Path, importers: &[&Path], found: &mut Vec<PathBuf>) -> Result<()> {
    let module = module.canonicalize().with_context(|| format!("cannot find {}", module.display()))?;
    let chain = [importers, &[&module]].concat();
    ensure!(!importers.contains(&module.as_path()), "these modules import in a circle: {chain:#?}");
    if found.contains(&module) {
        return Ok(());
    }
    let source = read(&module)?;
    for line in source.lines().filter(|line| line.starts_with("import ") || line.starts_with("} from ")) {
        if let Some(path) = line.split('"').nth(1) {
            gather(&module.with_file_name(path), &chain, found)?;
        }
    }
    found.push(module);
    Ok(())
}

/// The name that a line declares at the top of its module.
fn declared_by(line: &str) -> Option<&str> {
    let line = line.trim_start_matches("export ").trim_start_matches("async ");
    let rest = ["const ", "let ", "function ", "class "].iter().find_map(|word| line.strip_prefix(word))?;
    rest.split([' ', '(', ';']).next()
}

fn script(modules: &[PathBuf]) -> Result<String> {
    let script = joined(&modules.iter().map(read).collect::<Result<Vec<_>>>()?);
    let mut names = BTreeSet::new();
    for name in script.lines().filter_map(declared_by) {
        ensure!(names.insert(name), "two modules declare `{name}`, and the page gives them one scope");
    }
    Ok(script)
}

/// The theme and the look of a league's table, and then the style sheet that stands beside each module. The playing page's overrule the shared ones.
fn style(modules: &[PathBuf]) -> Result<String> {
    let mut sheets = Vec::from(["src/render/page/theme.css", "src/league/table.css"].map(PathBuf::from));
    sheets.extend(modules.iter().map(|module| module.with_extension("css")).filter(|sheet| sheet.exists()));
    sheets.sort_by_key(|sheet| sheet.parent().is_some_and(|folder| folder.ends_with("web/page")));
    Ok(joined(&sheets.iter().map(read).collect::<Result<Vec<_>>>()?))
}

/// libdeflate's best level makes the page 4% smaller than zlib's does.
fn gzipped(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut gzip = vec![0; compressor.gzip_compress_bound(bytes.len())];
    let length = compressor.gzip_compress(bytes, &mut gzip)?;
    gzip.truncate(length);
    Ok(gzip)
}

/// The worker's script, and the WebAssembly that it loads as pieces of gzip in base64, each in an element.
fn engine(wasm: &str) -> Result<(String, String)> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).no_modules(true)?.remove_name_section(true).remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;
    let gzip = gzipped(&bound.wasm_mut().emit_wasm())?;
    let worker = joined(&[bound.js(), &read("web/page/worker/worker.js")?]);
    let element =
        |piece| format!("<script class=\"engine\" type=\"text/plain\">{}</script>\n", STANDARD.encode(piece));
    Ok((worker, gzip.chunks(PIECE_BYTES).map(element).collect()))
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, wasm, out] = &arguments[..] else { bail!("give the WebAssembly, and the page to write") };
    let (worker, engine) = engine(wasm)?;
    let mut modules = Vec::new();
    gather(Path::new("web/page/main.js"), &[], &mut modules)?;
    let script = script(&modules)?;
    let style = style(&modules)?;
    let early = joined(&[read("web/page/early.js")?]);
    let parts = [
        ("stage", read("src/render/page/stage.html")?),
        ("controls", read("src/render/page/controls.html")?),
        ("style_source", policy_source(&style)),
        ("script_source", policy_source(&script)),
        ("early_source", policy_source(&early)),
        ("early", early),
        ("style", style),
        ("script", script),
        ("worker", worker),
    ];
    let mut page = read("web/page/page.html")?;
    for (name, part) in parts {
        ensure!(!part.contains("</script"), "the {name} would end its element early");
        page = page.replacen(&format!("{{{{{name}}}}}"), &part, 1);
    }
    let page = page.replacen("{{engine}}", &engine, 1);
    fs::write(out, &page).with_context(|| format!("cannot write {out}"))?;
    println!("Wrote {out}: {} bytes", page.len());
    let (app, app_path) = (app_of(&page)?, Path::new(out).with_extension("xdc"));
    fs::write(&app_path, &app).with_context(|| format!("cannot write {}", app_path.display()))?;
    println!("Wrote {}: {} bytes", app_path.display(), app.len());
    Ok(())
}
