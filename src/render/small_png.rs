//! The board alone, as a PNG that is small enough for a mailing list.
//!
//! The art has a few flat colours. Drawn without smoothing it keeps just those, so it fits a palette and packs well, and
//! a phone smooths it as it scales it down.

use std::cmp::Reverse;
use std::collections::HashMap;

use resvg::{tiny_skia, usvg};

use super::art::geometry::{Plane, SQUARE, close_bounds};
use super::art::{Drawings, PAPER, ROUND_STROKES, board};
use super::picture::{PictureError, pieces_on_ground};
use crate::scene::Scene;

/// In pixels.
const WIDEST: f64 = 960.0;
/// The cells' names cannot be read in a smaller picture.
const NARROWEST: f64 = 520.0;
const MOST_COLOURS: usize = 256;

type Colour = [u8; 3];

/// A picture that is about as large as this many bytes allow, or else the smallest.
pub fn small_png(scene: &Scene, most_bytes: usize) -> Result<Vec<u8>, PictureError> {
    let tree = board_alone(scene)?;
    let mut width = WIDEST;
    loop {
        let png = with_palette(&drawn(&tree, width)?).map_err(PictureError::of)?;
        if png.len() <= most_bytes || width <= NARROWEST {
            return Ok(png);
        }
        // Only edges take room, so the bytes grow little faster than the width. This aims just below the limit.
        let share = most_bytes as f64 / png.len() as f64;
        width = (0.99 * width * share.powf(0.8)).max(NARROWEST);
    }
}

fn board_alone(scene: &Scene) -> Result<usvg::Tree, PictureError> {
    let plane = Plane::of(scene);
    let mut drawings = Drawings::default();
    let board = pieces_on_ground(scene, &mut drawings) + &board::coordinates(plane);
    let area = close_bounds(scene.layout);
    let (left, top, width, height) = (area.left, area.top, area.width, area.height);
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" shape-rendering="crispEdges" {ROUND_STROKES}><defs>{}</defs><rect x="{left}" y="{top}" width="200%" height="200%" fill="{PAPER}"/>{board}</svg>"#,
        drawings.elements(plane).collect::<String>(),
    );
    usvg::Tree::from_str(&svg, &usvg::Options::default(), &usvg::Resolvers::default())
        .map_err(PictureError::of)
}

fn drawn(tree: &usvg::Tree, width: f64) -> Result<tiny_skia::Pixmap, PictureError> {
    // With a whole number of pixels to a square, equal squares have equal pixels, which pack to almost nothing.
    let pixels_to_a_square = (width * SQUARE / f64::from(tree.size().width())).round().max(1.0);
    let scale = (pixels_to_a_square / SQUARE) as f32;
    let [width, height] = [tree.size().width(), tree.size().height()].map(|length| (length * scale) as u32);
    let mut pixels =
        tiny_skia::Pixmap::new(width, height).ok_or_else(|| PictureError::of("it is too large"))?;
    resvg::render(tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    Ok(pixels)
}

fn with_palette(pixels: &tiny_skia::Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let runs = pixels.data().as_chunks::<4>().0.chunk_by(|one, next| one == next);
    let runs: Vec<(Colour, usize)> = runs.map(|run| ([run[0][0], run[0][1], run[0][2]], run.len())).collect();
    let mut areas: HashMap<Colour, usize> = HashMap::new();
    runs.iter().for_each(|&(colour, length)| *areas.entry(colour).or_default() += length);
    let mut palette: Vec<Colour> = areas.keys().copied().collect();
    palette.sort_by_key(|colour| (Reverse(areas[colour]), *colour));
    palette.truncate(MOST_COLOURS);
    let index_of: HashMap<Colour, u8> =
        areas.into_keys().map(|colour| (colour, nearest(colour, &palette))).collect();
    let mut indices = Vec::new();
    runs.iter().for_each(|(colour, length)| indices.resize(indices.len() + length, index_of[colour]));

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.concat());
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&indices)?;
    writer.finish()?;
    Ok(file)
}

fn nearest(colour: Colour, palette: &[Colour]) -> u8 {
    let distance = |other: &Colour| -> u32 {
        (0..3).map(|part| u32::from(colour[part].abs_diff(other[part])).pow(2)).sum()
    };
    (0..=u8::MAX).zip(palette).min_by_key(|(_, other)| distance(other)).map_or(0, |(index, _)| index)
}
