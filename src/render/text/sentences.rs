//! A position with no drawing, for a screen reader or for blind play.

use crate::notation::Cell;
use crate::scene::{Figure, Ground, Layout, Look, Mark, Piece, Scene};

/// The board's shape, each piece, what the last move did, and any terrain.
pub fn sentences(scene: &Scene) -> Vec<String> {
    let mut pieces: Vec<&Piece> = scene.pieces.iter().chain(&scene.fixtures).collect();
    // Tiles are read row by row, and all else kind by kind.
    pieces.sort_by_key(|Piece { cell, look }| {
        (look.side.is_none(), look.side, (look.figure != Figure::Label).then_some(look.name), *cell)
    });
    let mut sentences = vec![shape(scene.layout)];
    if scene.pieces.is_empty() {
        sentences.push("No piece is on it.".to_owned());
    }
    sentences.extend(pieces.into_iter().map(|piece| of_piece(piece, scene)));
    sentences.extend(scene.marks.iter().filter_map(|(cell, mark)| match mark {
        Mark::Left => Some(format!("{cell} was just left.")),
        Mark::Taken => Some(format!("A piece was just taken from {cell}.")),
        Mark::Arrived | Mark::Turned { .. } => None,
    }));
    let grounds = [Ground::Forest, Ground::Hill, Ground::Water, Ground::Mountain];
    sentences.extend(grounds.into_iter().filter_map(|ground| of_terrain(ground, scene)));
    sentences
}

fn shape(layout: Layout) -> String {
    let (rows, columns) = layout.size();
    let last = Cell::row_name(rows);
    match layout {
        Layout::Grid { .. } => format!("The board has rows A to {last}, and columns 1 to {columns}."),
        Layout::Hexagon { edge } => {
            format!("The board is a hexagon with {edge} cells along each edge, from A1 to {last}{columns}.")
        }
        Layout::Rings { .. } => {
            format!(
                "The board has rings A to {last}, from the outside in, with slots 1 to {columns} clockwise."
            )
        }
    }
}

fn capitalised(mut text: String) -> String {
    if let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    text
}

/// A look's meaning may be a fuller name, or only make sense beside its symbol.
fn name_of(look: &Look) -> String {
    let name = look.name.replace('-', " ");
    match look.figure {
        Figure::Label => format!("tile {}", look.symbol),
        Figure::LoadedLauncher => name + " launcher",
        Figure::DoubleCrown => name + " king",
        _ if look.meaning.contains(&name) => look.meaning.to_owned(),
        _ => name,
    }
}

fn of_piece(&Piece { cell, look }: &Piece, scene: &Scene) -> String {
    let place = match scene.layout {
        Layout::Rings { .. } if cell.row == 0 => format!("outside the rings, at slot {}", cell.column),
        Layout::Rings { rings, .. } if cell.row > rings => {
            format!("inside the rings, at slot {}", cell.column)
        }
        _ => format!("on {cell}"),
    };
    let mut sentence = format!("{} {place}", name_of(look));
    if look.figure == Figure::Label && look.meaning != look.name {
        sentence += &format!(", which {}", look.meaning);
    }
    if scene.piece_at(cell) == Some(look) && scene.marks.get(&cell) == Some(&Mark::Arrived) {
        sentence += ", just arrived";
    }
    capitalised(sentence + ".")
}

fn of_terrain(ground: Ground, scene: &Scene) -> Option<String> {
    let cells: Vec<Cell> = scene.layout.cells().filter(|&cell| scene.ground_at(cell) == ground).collect();
    let runs: Vec<String> = cells
        .chunk_by(|one, next| one.row == next.row && one.column + 1 == next.column)
        .map(|run| match run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        })
        .collect();
    let cost = scene.cost_of(ground).map_or("cannot be entered".to_owned(), |cost| format!("costs {cost}"));
    (!runs.is_empty())
        .then(|| capitalised(format!("{}, which {cost}, on {}.", ground.name(), runs.join(", "))))
}
