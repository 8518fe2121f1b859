//! A hexagon of flat-topped hexagons, with A1 at the top.

use ratatui::style::{Color, Style};

use super::cells::{Board, pointing_at};
use super::figures;
use crate::notation::Cell;
use crate::scene::{Ground, Mark};
use crate::tui::canvas::{Area, Canvas, width_of};
use crate::tui::palette::{self, HEADING, INK, NIGHT, PLAIN, SKY, STRONG, WHITE, WOODS};

const NAMES: Color = Color::Indexed(235);
const RIM: [Color; 3] = [Color::Indexed(95), Color::Indexed(130), Color::Indexed(94)];

/// For each size, how far each row of a cell's pixels reaches from its middle column. These shapes tile exactly.
const OUTLINES: [&[i32]; 2] = [&[3, 3, 4, 4, 4, 4, 3, 3], &[1, 2, 2, 1]];

pub fn draw(board: &Board, canvas: &mut Canvas, edge: u8) -> Option<()> {
    let area = canvas.area();
    let layout = board.scene.layout;
    let edge = i32::from(edge);
    let whole = |scale: i32| (scale * (8 * edge - 3) + 6, scale * (4 * edge - 2) - 1);
    let scale =
        [2, 1].into_iter().find(|&scale| whole(scale).0 <= area.width && whole(scale).1 <= area.height)?;
    let place = area.centred(whole(scale).0, whole(scale).1);
    let middle = |cell: Cell| {
        let cell = board.scene.place_of(cell);
        let (row, column) = (i32::from(cell.row), i32::from(cell.column));
        (place.x + place.width / 2 + 4 * scale * (column - row), place.y + scale * (row + column - 1) - 1)
    };
    for cell in layout.cells() {
        let shades = if board.scene.ground_at(cell) == Ground::Special { RIM } else { WOODS };
        let is_bare_cursor = board.has_cursor(cell) && !board.is_destination(cell) && !board.is_chosen(cell);
        let tint = if is_bare_cursor { Some(SKY) } else { board.tint(cell) };
        let colour = tint.unwrap_or(shades[usize::from(cell.row + cell.column) % 3]);
        let (x, y) = middle(cell);
        for (row, reach) in (2 * (y - scale) + 1..).zip(OUTLINES[2 - scale as usize]) {
            canvas.pixels(Area::new(x - reach, row, 2 * reach + 1, 1), colour);
            if row % 2 == 0 {
                canvas.on_click(Area::new(x - reach, row / 2, 2 * reach + 1, 1), pointing_at(cell));
            }
        }
    }
    for cell in layout.cells() {
        let (x, y) = middle(cell);
        if scale > 1 && canvas.coloured {
            draw_large(board, canvas, x, y, cell);
        } else {
            board.draw_token(canvas, x, y, cell);
        }
        name_cell(board, canvas, (x, y), scale, cell);
    }
    Some(())
}

/// Rows and columns both run slantwise, so a ruler would mislead. An empty cell shows its own name. Any other at the
/// rim has it on its own line, with an arrow, since the cell below lies just as near.
fn name_cell(board: &Board, canvas: &mut Canvas, (x, y): (i32, i32), scale: i32, cell: Cell) {
    let scene = board.scene;
    let is_bare = scene.piece_at(cell).is_none() && !board.is_destination(cell);
    let is_told_by_sign = scene.marks.get(&cell) == Some(&Mark::Taken) || board.has_cursor(cell);
    if canvas.coloured && is_bare && !is_told_by_sign {
        return canvas.label(x, y, &cell.to_string(), Style::new().fg(NAMES));
    }
    let place = scene.place_of(cell);
    let (rows, columns) = scene.layout.size();
    let is_at_rim = [place.row, place.column].contains(&1)
        || place.row == rows
        || place.column == columns
        || place.row.abs_diff(place.column) == rows / 2;
    if !is_at_rim {
        return;
    }
    let style = if board.has_cursor(cell) { HEADING } else { PLAIN }.bg(NIGHT);
    let reach = 3 * scale - 1;
    if place.row >= place.column {
        let name = format!("{cell}›");
        canvas.text(x - reach + 1 - width_of(&name), y, &name, style);
    } else {
        canvas.text(x + reach, y, &format!("‹{cell}"), style);
    }
}

fn draw_large(board: &Board, canvas: &mut Canvas, x: i32, y: i32, cell: Cell) {
    if let Some(look) = board.scene.piece_at(cell) {
        canvas.disc(x, y, 2.3, palette::of(look.colour));
        canvas.label(x, y, figures::rank(look.figure).unwrap_or(look.symbol), palette::on(look.colour));
    } else if let Some((sign, style)) = board.vacancy(cell, true) {
        canvas.label(x, y, sign, style);
    }
    if board.has_cursor(cell) {
        let style = STRONG.fg(if board.is_destination(cell) { INK } else { WHITE });
        canvas.text(x - 4, y, "►", style);
        canvas.text(x + 4, y, "◄", style);
    }
}
