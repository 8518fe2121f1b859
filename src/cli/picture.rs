//! The flags that ask for a picture or a replay.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;

use super::context::Context;
use super::destination::Destination;
use super::failure::Failure;
use super::source::is_standard_stream;
use crate::referee::View;
use crate::render;
use crate::scene::Scene;
use crate::store::shown;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Svg,
    Png,
    #[value(alias = "htm")]
    Html,
    List,
}

#[derive(clap::Args)]
pub struct PictureFlags {
    /// Show the board from the other side
    #[arg(long)]
    pub flip: bool,
    /// Write a picture (.svg or .png), or with show an animated replay (.html). - is standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// What --out writes, if its name does not say. Or list, which prints the position as sentences
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

impl PictureFlags {
    /// Whether the position is asked for as sentences.
    pub fn is_listed(&self) -> bool {
        self.format == Some(Format::List)
    }

    /// `None` if no file is asked for.
    pub fn format(&self, context: &Context) -> Result<Option<Format>, Failure> {
        let Some(path) = &self.out else {
            return match self.format {
                None | Some(Format::List) => Ok(None),
                Some(_) => Err(Failure::usage("A picture or a replay needs a file. Add --out <FILE>.")),
            };
        };
        if is_standard_stream(path) && context.output.json {
            return Err(Failure::usage("--out - and --json both want standard output. Leave out one."));
        }
        let by_name = Format::from_str(&path.extension().unwrap_or_default().to_string_lossy(), true).ok();
        let format = self.format.or(by_name).or(is_standard_stream(path).then_some(Format::Svg));
        let unknown = || Failure::usage("--out takes a file whose name ends in .svg, .png or .html.");
        format.ok_or_else(unknown).map(Some)
    }

    pub fn scene(&self, view: &View) -> Scene {
        if self.flip { view.scene().flipped() } else { view.scene() }
    }

    /// Writes the file that was asked for, and reports that.
    pub fn write<T: Serialize>(
        &self,
        bytes: &[u8],
        state: impl FnOnce() -> T,
        context: &Context,
    ) -> Result<()> {
        let Some(path) = &self.out else { return Ok(()) };
        let destination = Destination::checked(path, context)?;
        destination.write(bytes, context.output)?;
        let wrote = |path| format!("Wrote {}\n", shown(path));
        context.output.report(state, || destination.path().map(wrote).unwrap_or_default())
    }
}

/// A still picture, which is SVG unless PNG is asked for.
pub fn drawn(scene: &Scene, format: Format) -> Result<Vec<u8>> {
    Ok(if format == Format::Png { render::png(scene)? } else { render::svg(scene).into_bytes() })
}
