//! A small board of squares.

use ratatui::style::{Color, Style};

use super::cells::{Board, pointing_at};
use super::figures;
use crate::notation::Cell;
use crate::scene::{Controls, Figure, Look};
use crate::tui::canvas::{Area, Canvas};
use crate::tui::palette::{self, FAINT, INK, NIGHT, RAISED, STRONG, WHITE, YELLOW};

const MARGIN: i32 = 2;
const SQUARES: [Color; 2] = [Color::Indexed(17), Color::Indexed(18)];
/// Below a field: a line for the cells within reach, and one for each side's marker.
const LANES: i32 = 3;

pub fn draw(board: &Board, canvas: &mut Canvas) -> Option<()> {
    let area = canvas.area();
    let (rows, columns) = board.scene.layout.size();
    let (rows, columns) = (i32::from(rows), i32::from(columns));
    let is_field = board.scene.controls == Controls::Slider;
    let spare_lines = 1 + if is_field { LANES } else { 0 };
    // A label needs a middle line, and a picture grows by whole pixels.
    let sizes: &[(i32, i32)] = if is_field {
        &[(10, 5), (8, 3), (6, 3), (4, 1)]
    } else {
        &[(14, 7), (10, 5), (8, 4), (5, 2), (3, 1)]
    };
    let whole = |(width, height): (i32, i32)| (MARGIN + columns * width + 1, rows * height + spare_lines);
    let (width, height) =
        *sizes.iter().find(|&&size| whole(size).0 <= area.width && whole(size).1 <= area.height)?;
    let place = area.centred(whole((width, height)).0, whole((width, height)).1);
    let square = |cell: Cell| {
        let cell = board.scene.place_of(cell);
        let (row, column) = (i32::from(cell.row) - 1, i32::from(cell.column) - 1);
        Area::new(place.x + MARGIN + column * width, place.y + 1 + row * height, width, height)
    };
    for cell in board.scene.layout.cells() {
        let square = square(cell);
        let (x, y) = middle(square);
        if board.scene.place_of(cell).row == 1 {
            canvas.label(x, place.y, &cell.column.to_string(), FAINT);
        }
        if board.scene.place_of(cell).column == 1 {
            canvas.text(place.x, y, &Cell::row_name(cell.row), FAINT);
        }
        canvas.on_click(square, pointing_at(cell));
        if is_field {
            draw_tile(board, canvas, square, cell)
        } else {
            draw_square(board, canvas, square, cell)
        }
    }
    if is_field && let Some(cursor) = board.highlights.cursor {
        let mut markers = board.scene.fixtures_at(cursor);
        let own = markers.find(|look| look.side == board.highlights.side);
        draw_steered_marker(canvas, square(cursor), own.map_or(WHITE, |look| palette::of(look.colour)));
    }
    Some(())
}

fn middle(square: Area) -> (i32, i32) {
    (square.x + square.width / 2, square.y + square.height / 2)
}

fn in_pixels(square: Area) -> Area {
    Area { y: 2 * square.y, height: 2 * square.height, ..square }
}

fn inside(pixels: Area) -> Area {
    Area::new(pixels.x + 1, pixels.y + 1, pixels.width - 2, pixels.height - 2)
}

fn draw_square(board: &Board, canvas: &mut Canvas, square: Area, cell: Cell) {
    let pixels = in_pixels(square);
    let piece = board.scene.piece_at(cell);
    let ground = SQUARES[usize::from(cell.row + cell.column) % 2];
    canvas.pixels(pixels, board.tint(cell).unwrap_or(ground));
    // A tint is only a rim round a piece, which might be of the same colour.
    if piece.is_some() && square.height > 2 {
        canvas.pixels(inside(pixels), ground);
    }
    if piece.and_then(|look| figures::draw_large(canvas, pixels, look)).is_none() {
        let (x, y) = middle(square);
        if square.height < 4 || !canvas.coloured {
            return board.draw_token(canvas, x, y, cell);
        } else if let Some(look) = piece {
            figures::draw_small(canvas, x, y, look, true);
        } else if let Some((sign, style)) = board.vacancy(cell, true) {
            canvas.label(x, y, sign, style);
        }
    }
    if board.has_cursor(cell) {
        let style = STRONG.fg(if board.is_destination(cell) { INK } else { WHITE });
        let style = style.bg(board.tint(cell).unwrap_or(ground));
        let (right, bottom) = (square.right() - 1, square.bottom() - 1);
        for (x, y, corner) in
            [(square.x, square.y, "▛"), (right, square.y, "▜"), (square.x, bottom, "▙"), (right, bottom, "▟")]
        {
            canvas.text(x, y, corner, style);
        }
    }
}

/// Numbers are many, so they are quiet, and the letters stand out.
fn tile_style(look: &Look) -> Style {
    match look.figure {
        Figure::Label if look.symbol.parse::<i32>().is_ok() => STRONG.fg(palette::of(look.colour)).bg(RAISED),
        _ => figures::badge(look, true).1,
    }
}

fn draw_tile(board: &Board, canvas: &mut Canvas, square: Area, cell: Cell) {
    let (x, y) = middle(square);
    match board.scene.piece_at(cell) {
        Some(look) => {
            let style = tile_style(look);
            let face = Area { width: square.width + 1, ..in_pixels(square) };
            canvas.pixels(inside(face), style.bg.unwrap_or(NIGHT));
            canvas.label(x, y, look.symbol, style);
        }
        None => canvas.label(x, y, "·", FAINT),
    }
    if board.is_destination(cell) {
        let reach = "▔".repeat(square.width as usize - 1);
        canvas.text(square.x + 1, square.bottom(), &reach, Style::new().fg(YELLOW));
    }
    for (lane, look) in (square.bottom() + 1..).zip(board.scene.fixtures_at(cell)) {
        let owner = look.name.split('-').next().unwrap_or_default();
        canvas.text(x - 2, lane, &format!("{:^5}", format!("▲{owner}")), palette::on(look.colour));
    }
}

fn draw_steered_marker(canvas: &mut Canvas, square: Area, colour: Color) {
    let style = STRONG.fg(colour);
    if square.height == 1 {
        canvas.text(square.x, square.y, "[", style);
        canvas.text(square.right(), square.y, "]", style);
        return;
    }
    for y in square.y..square.bottom() {
        canvas.text(square.x, y, "█", style);
        canvas.text(square.right(), y, "█", style);
    }
    for x in square.x + 1..square.right() {
        canvas.pixel(x, 2 * square.y, colour);
        canvas.pixel(x, 2 * square.bottom() - 1, colour);
    }
}
