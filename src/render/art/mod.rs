//! The drawings that the picture and the page share, as fragments of SVG.

pub mod arrows;
pub mod board;
mod figures;
pub mod font;
pub mod geometry;
mod terrain;

use self::geometry::Plane;
use crate::notation::Cell;
use crate::scene::{Ground, Look, Mark, Scene};

pub const PAPER: &str = "#f7f2e8";
pub const INK: &str = "#2a2622";
pub const FAINT_INK: &str = "#6b6155";
/// Every drawing expects to inherit these attributes.
pub const ROUND_STROKES: &str = r#"stroke-linecap="round" stroke-linejoin="round""#;

/// Something that is drawn once, round the origin, and then used in many places.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Drawing {
    Terrain(Ground),
    /// With the row, since a turned ring is marked along its length.
    Mark(Mark, u8),
    Look(&'static Look),
    /// A look as it stands in a panel or the legend.
    Emblem(&'static Look),
    /// A mark as it stands in the legend.
    MarkEmblem(Mark),
}

/// From the bottom up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Marks,
    Fixtures,
    Pieces,
}

/// The drawings that a document uses. Each is known by its index, and has the id `d` and that index.
#[derive(Debug, Default)]
pub struct Drawings(pub Vec<Drawing>);

impl Drawings {
    pub fn index(&mut self, drawing: Drawing) -> usize {
        self.0.iter().position(|&known| known == drawing).unwrap_or_else(|| {
            self.0.push(drawing);
            self.0.len() - 1
        })
    }

    pub fn place(&mut self, drawing: Drawing, transform: &str) -> String {
        format!(r##"<use href="#d{}" transform="{transform}"/>"##, self.index(drawing))
    }

    /// The element of each drawing, in the order of their indices.
    pub fn elements(&self, plane: Plane) -> impl Iterator<Item = String> {
        self.0.iter().enumerate().map(move |(index, drawing)| match *drawing {
            Drawing::Terrain(ground) => format!(r#"<g id="d{index}">{}</g>"#, terrain::tile(ground)),
            Drawing::Mark(mark, row) => format!(r#"<g id="d{index}">{}</g>"#, board::mark(plane, mark, row)),
            Drawing::Look(look) => format!(
                r#"<g id="d{index}" role="img" aria-label="{}">{}</g>"#,
                escape(look.name),
                figures::figure(look, false)
            ),
            Drawing::MarkEmblem(mark) => {
                format!(r#"<g id="d{index}">{}</g>"#, board::mark_emblem(plane, mark))
            }
            Drawing::Emblem(look) => format!(r#"<g id="d{index}">{}</g>"#, figures::figure(look, true)),
        })
    }
}

/// All that stands on the board, from the bottom layer up.
pub fn sprites(scene: &Scene) -> impl Iterator<Item = (Layer, Cell, Drawing)> {
    let marks = scene.marks.iter().map(|(&cell, &mark)| {
        let row = if matches!(mark, Mark::Turned { .. }) { cell.row } else { 0 };
        (Layer::Marks, cell, Drawing::Mark(mark, row))
    });
    let things = [(Layer::Fixtures, &scene.fixtures), (Layer::Pieces, &scene.pieces)];
    marks.chain(things.into_iter().flat_map(|(layer, pieces)| {
        pieces.iter().map(move |piece| (layer, piece.cell, Drawing::Look(piece.look)))
    }))
}

/// What each kind of piece and of terrain means.
pub fn legend(scene: &Scene) -> Vec<(Drawing, String)> {
    let pieces = scene.legend.iter().map(|&look| (Drawing::Emblem(look), look.meaning.to_owned()));
    let terrain = [Ground::Forest, Ground::Hill, Ground::Water, Ground::Mountain]
        .into_iter()
        .filter(|ground| scene.ground.contains(ground))
        .map(|ground| {
            let cost = scene.cost_of(ground).map_or("no entry".to_owned(), |cost| format!("costs {cost}"));
            (Drawing::Terrain(ground), format!("{}: {cost}", ground.name()))
        });
    pieces.chain(terrain).collect()
}

/// What a mark of the last move means.
pub fn meaning_of(mark: Mark) -> &'static str {
    match mark {
        Mark::Left => "moved from here",
        Mark::Arrived => "moved to here",
        Mark::Taken => "taken here",
        Mark::Turned { .. } => "this ring was turned",
    }
}

/// Makes text safe as the content or a quoted attribute of an element, in XML and in HTML.
pub fn escape(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        match letter {
            '&' | '<' | '>' | '"' | '\'' => safe += &format!("&#{};", u32::from(letter)),
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.push(letter),
        }
    }
    safe
}
