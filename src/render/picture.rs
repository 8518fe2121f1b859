//! One scene as a still picture: title, panels, board, caption and legend, from the top down.

use super::art::arrows::{Tone, arrow};
use super::art::font::Pen;
use super::art::geometry::{Bounds, Plane, bounds, bounds_around, close_bounds, is_map};
use super::art::{self, Drawing, Drawings, FAINT_INK, INK, Layer, PAPER, ROUND_STROKES, board, escape};
use crate::notation::Order;
use crate::scene::{Controls, Scene};

const WIDTH: f64 = 720.0;
const MARGIN: f64 = 24.0;
const ROOM: f64 = WIDTH - 2.0 * MARGIN;
/// A picture is at least the first of these many pixels wide. It grows towards the second to keep its cells
/// 40 pixels wide.
const PIXELS: (f64, f64) = (900.0, 3600.0);

const TITLE: Pen = Pen { size: 22.0, colour: INK, bold: true };
const BODY: Pen = Pen { size: 12.5, colour: INK, bold: false };
const SMALL: Pen = Pen { size: 10.0, colour: FAINT_INK, bold: false };

/// A scene as an SVG document. Its letters are paths, and each label holds its words in `aria-label`.
///
/// ```
/// let position = pbm::game::Position::new(&pbm::games::WINDMILLS, &[], false)?;
/// assert!(pbm::render::svg(&position.scene()).contains("sun: 10 in hand"));
/// # Ok::<(), pbm::game::SetupError>(())
/// ```
pub fn svg(scene: &Scene) -> String {
    let mut sheet = Sheet { svg: String::new(), drawings: Drawings::default(), top: MARGIN - 8.0 };
    sheet.paragraph(&scene.title, TITLE);
    sheet
        .flow(scene.panels.iter().map(|panel| (panel.emblem.map(Drawing::Emblem), panel.text.clone())), BODY);
    let scale = sheet.board(scene);
    scene.caption.iter().for_each(|line| sheet.paragraph(line, BODY));
    sheet.top += 6.0;
    sheet.flow(art::legend(scene).into_iter().map(|(drawing, text)| (Some(drawing), text)), SMALL);

    let height = (sheet.top + MARGIN - 8.0).ceil();
    let pixels = (WIDTH * 0.4 / scale).clamp(PIXELS.0, PIXELS.1).ceil();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{}" viewBox="0 0 {WIDTH} {height}" {ROUND_STROKES}><title>{}</title><defs>{}</defs><rect x="-2" y="-2" width="{}" height="{}" fill="{PAPER}"/>{}</svg>"#,
        (height * pixels / WIDTH).ceil(),
        escape(&scene.title),
        sheet.drawings.elements(Plane::of(scene)).collect::<String>(),
        WIDTH + 4.0,
        height + 4.0,
        sheet.svg,
    ) + "\n"
}

/// The board alone, with no words and no background. It is for pbm's own playing page, and may change.
#[doc(hidden)]
pub fn thumbnail(scene: &Scene) -> String {
    board_within(close_bounds(scene.layout), scene, "")
}

/// The board with a move that is advised and one that is faulted. Of a map it shows the part where the advised move
/// is. It is for pbm's own playing page, and may change.
#[doc(hidden)]
pub fn illustration(scene: &Scene, advised: Option<Order>, faulted: Option<Order>) -> String {
    with_moves(scene, advised, faulted, board::coordinates(Plane::of(scene)))
}

/// The same with no coordinates, so that it suits a background of any colour.
#[doc(hidden)]
pub fn bare_illustration(scene: &Scene, advised: Option<Order>, faulted: Option<Order>) -> String {
    with_moves(scene, advised, faulted, String::new())
}

fn with_moves(scene: &Scene, advised: Option<Order>, faulted: Option<Order>, mut on_top: String) -> String {
    let [advised, faulted] = [advised, faulted].map(|order| order.and_then(|order| order.path().copied()));
    // Two ways along one row would hide each other, and the row.
    let faulted = if scene.controls == Controls::Slider { None } else { faulted };
    for (path, tone) in [(faulted, Tone::Faulted), (advised, Tone::Advised)] {
        on_top.extend(path.map(|path| arrow(scene, &path, tone)));
    }
    let area = match advised {
        Some(path) if is_map(scene.layout) => bounds_around(Plane::of(scene), [path.start(), path.end()]),
        _ => close_bounds(scene.layout),
    };
    board_within(area, scene, &on_top)
}

fn board_within(area: Bounds, scene: &Scene, on_top: &str) -> String {
    let mut drawings = Drawings::default();
    let board = pieces_on_ground(scene, &mut drawings);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {} {} {}" {ROUND_STROKES}><defs>{}</defs>{board}{on_top}</svg>"#,
        area.left,
        area.top,
        area.width,
        area.height,
        drawings.elements(Plane::of(scene)).collect::<String>(),
    )
}

pub(super) fn pieces_on_ground(scene: &Scene, drawings: &mut Drawings) -> String {
    let plane = Plane::of(scene);
    let mut svg = board::ground(scene, drawings);
    for (layer, cell, drawing) in art::sprites(scene) {
        let (x, y) = plane.centre(cell);
        let angle = if layer == Layer::Fixtures { plane.tilt(cell) } else { 0.0 };
        svg += &drawings.place(drawing, &format!("translate({x:.1} {y:.1})rotate({angle:.1})"));
    }
    svg
}

/// A picture could not be turned into a PNG.
#[cfg(feature = "png")]
#[derive(Debug, thiserror::Error)]
#[error("The picture could not be drawn: {0}.")]
pub struct PictureError(String);

#[cfg(feature = "png")]
impl PictureError {
    pub(super) fn of(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// The picture that [`svg`] draws, as a PNG file. It needs no font.
#[cfg(feature = "png")]
pub fn png(scene: &Scene) -> Result<Vec<u8>, PictureError> {
    use resvg::{tiny_skia, usvg};

    let tree = usvg::Tree::from_str(&svg(scene), &usvg::Options::default(), &usvg::Resolvers::default())
        .map_err(PictureError::of)?;
    let size = tree.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height())
        .ok_or_else(|| PictureError::of("it is too large"))?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().map_err(PictureError::of)
}

struct Sheet {
    svg: String,
    drawings: Drawings,
    /// Where the next thing goes.
    top: f64,
}

impl Sheet {
    fn paragraph(&mut self, text: &str, pen: Pen) {
        if !text.is_empty() {
            self.top += self.lines(text, pen, MARGIN, self.top);
        }
    }

    /// Writes text from `left` to the right margin and on, and gives its height.
    fn lines(&mut self, text: &str, pen: Pen, left: f64, top: f64) -> f64 {
        let lines = pen.wrap(text, WIDTH - MARGIN - left);
        let pitch = 1.9 * pen.size;
        for (index, line) in lines.iter().enumerate() {
            self.svg += &pen.write(line, left, top + (index as f64 + 0.5) * pitch);
        }
        lines.len() as f64 * pitch
    }

    /// Sets short texts side by side, each after its emblem, in as many rows as they need.
    fn flow(&mut self, items: impl Iterator<Item = (Option<Drawing>, String)>, pen: Pen) {
        let icon = 2.3 * pen.size;
        let padding = 0.4 * pen.size;
        let mut left = MARGIN;
        let mut height = 0.0;
        for (emblem, text) in items {
            let indent = if emblem.is_some() { icon + 6.0 } else { 0.0 };
            if left + indent + pen.width(&text) > MARGIN + ROOM {
                left = MARGIN;
                self.top += height;
            }
            if let Some(emblem) = emblem {
                let (x, y) = (left + icon / 2.0, self.top + padding + 0.95 * pen.size);
                self.svg += &self
                    .drawings
                    .place(emblem, &format!("translate({x:.1} {y:.1})scale({:.3})", icon / 100.0));
            }
            height = self.lines(&text, pen, left + indent, self.top + padding) + 2.0 * padding;
            left += indent + pen.width(&text) + 1.8 * pen.size;
        }
        self.top += height;
    }

    /// Draws the board, and gives its scale.
    fn board(&mut self, scene: &Scene) -> f64 {
        let plane = Plane::of(scene);
        let area = bounds(scene.layout);
        let scale = ((WIDTH - MARGIN) / area.width).min(1.0);
        self.svg += &format!(
            r#"<g transform="translate({:.1} {:.1})scale({scale:.4})">"#,
            WIDTH / 2.0 - (area.left + area.width / 2.0) * scale,
            self.top + 4.0 - area.top * scale,
        );
        self.svg += &pieces_on_ground(scene, &mut self.drawings);
        self.svg += &board::coordinates(plane);
        self.svg += "</g>";
        self.top += area.height * scale + 12.0;
        scale
    }
}
