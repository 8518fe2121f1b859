//! Rings within rings, with launchers outside and baskets in the middle.

use std::f32::consts::TAU;

use ratatui::style::{Color, Style};

use super::cells::{Board, pointing_at};
use super::figures::badge;
use crate::notation::Cell;
use crate::scene::{Figure, Look, Mark};
use crate::tui::canvas::{Area, Canvas};
use crate::tui::palette::{self, FAINT, HEADING, INK, PLAIN, SELECTED};

/// By ring and then by slot, so that the slots along which marbles fall show as spokes.
const METALS: [[u8; 2]; 2] = [[60, 61], [243, 244]];
const CHOSEN: [u8; 2] = [178, 220];
/// The radius of the middle, in widths of a ring.
const HUB: f32 = 1.5;
const LEAST_RADIUS: i32 = 9;

/// Lengths are in pixels, which are one character wide and half a line high.
struct Wheel {
    x: i32,
    y: i32,
    ring_width: f32,
    rings: u8,
    slots: u8,
    /// The slot that is drawn at the top.
    top: u8,
}

impl Wheel {
    /// The column and line of a cell's middle. Row 0 lies outside the rings.
    fn place(&self, row: u8, slot: f32) -> (i32, i32) {
        let radius = self.ring_width * (HUB + f32::from(self.rings) + 0.5 - f32::from(row));
        let (sine, cosine) = (TAU * (slot - f32::from(self.top)) / f32::from(self.slots)).sin_cos();
        (self.x + (radius * sine).round() as i32, self.y - (radius * cosine / 2.0).round() as i32)
    }

    /// The cell that holds a pixel. The hub is the row after the last ring.
    fn cell_at(&self, x: i32, y: i32) -> Option<Cell> {
        let (across, up) = ((x - self.x) as f32, (2 * self.y - y) as f32 + 0.5);
        let depth = HUB + f32::from(self.rings) - across.hypot(up) / self.ring_width;
        let slot = (across.atan2(up) / TAU * f32::from(self.slots)).round() as i32;
        let column = (slot + i32::from(self.top) - 1).rem_euclid(self.slots.into()) as u8 + 1;
        (depth >= 0.0).then(|| Cell::new((depth as u8).min(self.rings) + 1, column))
    }
}

pub fn draw(board: &Board, canvas: &mut Canvas, rings: u8, slots: u8) -> Option<()> {
    let area = canvas.area();
    let scene = board.scene;
    let top = scene.place_of(Cell::new(1, 1)).column;
    let radius =
        Some(((area.height - 1) / 2).min((area.width - 6) / 4)).filter(|&lines| lines >= LEAST_RADIUS)?;
    let ring_width = 2.0 * radius as f32 / (HUB + f32::from(rings) + 0.5);
    let wheel =
        Wheel { x: area.x + area.width / 2, y: area.y + area.height / 2, ring_width, rings, slots, top };
    let turned =
        scene.marks.iter().find(|(_, mark)| matches!(mark, Mark::Turned { .. })).map(|(&cell, _)| cell);
    let chosen = board.highlights.cursor.or(turned).map(|cell| cell.row);
    for (x, y) in Area::new(area.x, 2 * area.y, area.width, 2 * area.height).spots() {
        let Some(cell) = wheel.cell_at(x, y) else { continue };
        if cell.row <= rings {
            let shades = if chosen == Some(cell.row) { CHOSEN } else { METALS[usize::from(cell.row) % 2] };
            canvas.pixel(x, y, Color::Indexed(shades[usize::from(cell.column) % 2]));
            canvas.on_click(Area::new(x, y / 2, 1, 1), pointing_at(cell));
        } else if canvas.coloured
            && y % 2 == 0
            && let Some(basket) = scene.fixtures_at(cell).next()
        {
            canvas.text(x, y / 2, "▒", Style::new().fg(palette::of(basket.colour)).bg(palette::NIGHT));
        }
    }
    for slot in 1..=slots {
        let (x, y) = wheel.place(0, slot.into());
        match scene.fixtures_at(Cell::new(0, slot)).next() {
            Some(look) => draw_launcher(canvas, x, y, look, slot, x < wheel.x),
            None => canvas.label(x, y, &slot.to_string(), FAINT),
        }
        if let Some(basket) =
            scene.fixtures_at(Cell::new(rings + 1, slot)).next().filter(|_| !canvas.coloured)
        {
            let (x, y) = wheel.place(rings + 1, slot.into());
            canvas.label(x, y, basket.symbol.trim_matches(['\\', '/']), PLAIN);
        }
    }
    for cell in scene.layout.cells() {
        let (x, y) = wheel.place(cell.row, cell.column.into());
        match scene.piece_at(cell) {
            Some(look) => draw_hole(canvas, x, y, look, ring_width),
            None if canvas.coloured => {}
            None => canvas.label(x, y, if chosen == Some(cell.row) { "*" } else { "·" }, FAINT),
        }
    }
    for ring in 1..=rings {
        let turned = match scene.marks.get(&Cell::new(ring, 1)) {
            Some(Mark::Turned { clockwise: true }) => "↻",
            Some(Mark::Turned { clockwise: false }) => "↺",
            _ => "",
        };
        let y = area.y + i32::from(ring) - 1;
        let style = if chosen == Some(ring) { SELECTED } else { PLAIN };
        let name = format!(" {} ", Cell::row_name(ring));
        let after = canvas.button(area.x + 1, y, &name, style, pointing_at(Cell::new(ring, 1)));
        canvas.text(after, y, turned, HEADING);
    }
    Some(())
}

fn draw_launcher(canvas: &mut Canvas, x: i32, y: i32, look: &Look, slot: u8, is_on_the_left: bool) {
    let (sign, style) = badge(look, canvas.coloured);
    canvas.label(x, y, &sign, style);
    canvas.text(if is_on_the_left { x - 3 } else { x + 2 }, y, &slot.to_string(), FAINT);
}

fn draw_hole(canvas: &mut Canvas, x: i32, y: i32, look: &Look, ring_width: f32) {
    let is_empty = look.figure == Figure::Hole;
    if !canvas.coloured {
        canvas.label(x, y, &format!("({})", if is_empty { " " } else { look.symbol }), PLAIN);
    } else if ring_width >= 5.0 {
        canvas.disc(x, y, 0.37 * ring_width, palette::of(look.colour));
    } else if is_empty {
        canvas.label(x, y, "( )", FAINT.bg(INK));
    } else {
        canvas.label(x, y, "(●)", palette::on(look.colour));
    }
}
