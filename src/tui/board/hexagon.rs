//! A hexagon of flat-topped hexagons, with A1 at the top.

use ratatui::style::Color;

use super::{Board, figures};
use crate::notation::Cell;
use crate::scene::Ground;
use crate::tui::canvas::{Area, Canvas};
use crate::tui::command::Command;
use crate::tui::palette::{self, FAINT, HEADING, INK, SKY, STRONG, WHITE};

/// Three shades, so that no two neighbours are alike.
pub const WOODS: [Color; 3] = [Color::Indexed(137), Color::Indexed(138), Color::Indexed(101)];
const RIM: [Color; 3] = [Color::Indexed(95), Color::Indexed(130), Color::Indexed(94)];

/// For each size, how far each row of a cell's pixels reaches from its middle column. These shapes tile exactly.
const OUTLINES: [&[i32]; 2] = [&[3, 3, 4, 4, 4, 4, 3, 3], &[1, 2, 2, 1]];

pub fn draw(board: &Board, canvas: &mut Canvas, edge: u8) -> Option<()> {
    let (area, layout, edge) = (canvas.area(), board.scene.layout, i32::from(edge));
    let whole = |scale: i32| (scale * (8 * edge - 3) + 6, scale * (4 * edge - 2) - 1);
    let scale =
        [2, 1].into_iter().find(|&scale| whole(scale).0 <= area.width && whole(scale).1 <= area.height)?;
    let mut place = area.centred(whole(scale).0, whole(scale).1 + 2);
    // With no line to spare, the top line of names goes.
    place.y -= i32::from(area.height == whole(scale).1);
    let middle = |cell: Cell| {
        let (row, column) = (i32::from(cell.row), i32::from(cell.column));
        (place.x + place.width / 2 + 4 * scale * (column - row), place.y + scale * (row + column - 1))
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
                canvas.on_click(Area::new(x - reach, row / 2, 2 * reach + 1, 1), Command::Cell(cell));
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
        // Each row and column is named where it enters the board.
        let cursor = board.highlights.cursor.unwrap_or_default();
        let style = |is_current| if is_current { HEADING } else { FAINT };
        if !layout.contains(cell.offset(0, -1)) {
            canvas.text(x - 4 * scale, y - scale, &Cell::row_name(cell.row), style(cursor.row == cell.row));
        }
        if !layout.contains(cell.offset(-1, 0)) {
            canvas.text(
                x + 4 * scale,
                y - scale,
                &cell.column.to_string(),
                style(cursor.column == cell.column),
            );
        }
    }
    Some(())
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
