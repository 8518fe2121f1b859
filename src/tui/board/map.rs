//! A grid with terrain, seen through a window that scrolls if not all of it fits.

use ratatui::style::{Color, Style};

use super::cells::{Board, pointing_at};
use crate::notation::Cell;
use crate::scene::{Ground, Mark, Scene};
use crate::session::Direction;
use crate::tui::canvas::{Area, Canvas};
use crate::tui::command::Command;
use crate::tui::palette::{self, FAINT, HEADING, INK, NIGHT, WHITE, YELLOW};

const MARGIN: i32 = 3;
/// How many cells the view keeps in sight round the one that it follows.
const FORESIGHT: i32 = 6;
const CELLS_A_SCROLL: i32 = 4;
/// Tiles are doubled where this many, or all of them, still fit each way.
const ENOUGH_TILES: i32 = 20;

/// Which part of the map is in sight.
#[derive(Debug, Default, Clone, Copy)]
pub struct Camera {
    /// How many rows and columns lie before the view.
    hidden: [i32; 2],
    wanted: Option<Cell>,
}

impl Camera {
    /// Brings a cell into sight at the next drawing.
    pub fn follow(&mut self, cell: Cell) {
        self.wanted = Some(cell);
    }

    /// Takes over another camera's view, and goes on following its own cell.
    pub fn look_from(&mut self, other: Self) {
        self.hidden = other.hidden;
    }

    pub fn scroll(&mut self, direction: Direction) {
        let (rows, columns) = direction.offset();
        self.hidden[0] += CELLS_A_SCROLL * i32::from(rows);
        self.hidden[1] += CELLS_A_SCROLL * i32::from(columns);
        self.wanted = None;
    }

    fn settle(&mut self, scene: &Scene, visible: [i32; 2], size: [i32; 2]) {
        for axis in 0..2 {
            let hidden = &mut self.hidden[axis];
            if let Some(cell) = self.wanted.map(|cell| scene.place_of(cell)) {
                let at = i32::from([cell.row, cell.column][axis]) - 1;
                let margin = FORESIGHT.min((visible[axis] - 1) / 2);
                *hidden = (*hidden).min(at - margin).max(at + margin + 1 - visible[axis]);
            }
            *hidden = (*hidden).clamp(0, size[axis] - visible[axis]);
        }
    }
}

/// Two characters, their colour and the colour behind them.
fn terrain(ground: Ground) -> (&'static str, Color, Color) {
    let (signs, ink, paper) = match ground {
        Ground::Forest => ("♣♣", 34, 22),
        Ground::Hill => ("∩∩", 180, 94),
        Ground::Water => ("~~", 74, 24),
        Ground::Mountain => ("▲▲", 252, 241),
        _ => ("· ", 107, 64),
    };
    (signs, Color::Indexed(ink), Color::Indexed(paper))
}

pub fn terrain_badge(ground: Ground) -> (String, Style) {
    let (signs, ink, paper) = terrain(ground);
    (signs.to_owned(), Style::new().fg(ink).bg(paper))
}

pub fn overview(scene: &Scene, canvas: &mut Canvas) {
    let area = canvas.area();
    let (rows, columns) = scene.layout.size();
    let (rows, columns) = (i32::from(rows), i32::from(columns));
    let scale = (area.width / columns).min(2 * area.height / rows).max(1);
    let place = area.centred(scale * columns, scale * rows / 2);
    for cell in scene.layout.cells() {
        let look = scene.piece_at(cell).or_else(|| scene.fixtures_at(cell).next());
        let colour = look.map_or(terrain(scene.ground_at(cell)).2, |look| palette::of(look.colour));
        let (x, y) = (scale * (i32::from(cell.column) - 1), scale * (i32::from(cell.row) - 1));
        canvas.pixels(Area::new(place.x + x, 2 * place.y + y, scale, scale), colour);
    }
}

pub fn draw(board: &Board, canvas: &mut Canvas, camera: &mut Camera) -> Option<()> {
    let area = canvas.area();
    let (rows, columns) = board.scene.layout.size();
    let size = [rows, columns].map(i32::from);
    let room = [area.height - 1, (area.width - MARGIN - 1) / 2];
    let scale = if (0..2).all(|axis| room[axis] >= 2 * ENOUGH_TILES.min(size[axis])) { 2 } else { 1 };
    let visible = [0, 1].map(|axis| (room[axis] / scale).min(size[axis]));
    if visible.iter().any(|&tiles| tiles < 3) {
        return None;
    }
    camera.settle(board.scene, visible, size);
    let place = area.centred(MARGIN + 2 * scale * visible[1] + 1, 1 + scale * visible[0]);
    let view = Area::new(place.x + MARGIN, place.y + 1, 2 * scale * visible[1], scale * visible[0]);
    let cursor = board.highlights.cursor.unwrap_or_default();
    let ruler = |is_current| if is_current { HEADING } else { FAINT };
    for (across, down) in Area::new(0, 0, visible[1], visible[0]).spots() {
        let spot = Cell::new((camera.hidden[0] + down + 1) as u8, (camera.hidden[1] + across + 1) as u8);
        let cell = board.scene.place_of(spot);
        let tile = Area::new(view.x + 2 * scale * across, view.y + scale * down, 2 * scale, scale);
        draw_tile(board, canvas, tile, cell);
        if across == 0 {
            canvas.text(
                place.x,
                tile.y,
                &format!("{:>2}", Cell::row_name(cell.row)),
                ruler(cell.row == cursor.row),
            );
        }
        // Small tiles have room for every other number: those in step with the cursor's.
        if down == 0 && (scale > 1 || cell.column % 2 == cursor.column % 2) {
            canvas.text(tile.x, place.y, &cell.column.to_string(), ruler(cell.column == cursor.column));
        }
    }
    let has_more = |axis: usize| camera.hidden[axis] + visible[axis] < size[axis];
    let (x, y) = (view.x + view.width / 2 - 2, view.y + view.height / 2);
    for (is_needed, x, y, arrow, direction) in [
        (camera.hidden[0] > 0, x, view.y, " ↑↑ ", Direction::Up),
        (has_more(0), x, view.bottom() - 1, " ↓↓ ", Direction::Down),
        (camera.hidden[1] > 0, view.x - 1, y, "←", Direction::Left),
        (has_more(1), view.right(), y, "→", Direction::Right),
    ] {
        if is_needed {
            canvas.button(x, y, arrow, HEADING.bg(NIGHT), Command::Scroll(direction));
        }
    }
    Some(())
}

fn draw_tile(board: &Board, canvas: &mut Canvas, tile: Area, cell: Cell) {
    let scene = board.scene;
    let (signs, ink, paper) = terrain(scene.ground_at(cell));
    let unit = scene.piece_at(cell);
    let base = scene.fixtures_at(cell).next();
    let is_lit = board.is_destination(cell);
    let mark = scene.marks.get(&cell);
    let ground = if is_lit {
        Style::new().fg(Color::Indexed(94)).bg(Color::Indexed(185))
    } else {
        Style::new().fg(ink).bg(paper)
    };
    let (mut text, mut style) = match unit.or(base) {
        Some(look) => {
            let has_moved = board.highlights.faded.contains(&cell);
            let state = match (base, mark) {
                _ if is_lit => "*",
                (_, Some(Mark::Taken)) => "!",
                _ if scene.attacks.iter().any(|attack| attack.to == cell) => "!",
                _ if board.highlights.pickable.contains(&cell) => "•",
                (Some(_), _) => "⌂",
                _ if has_moved || mark == Some(&Mark::Arrived) => "'",
                _ => " ",
            };
            let style = palette::on(look.colour);
            let style = if has_moved { style.not_bold().dim() } else { style };
            (
                format!("{}{state}", look.symbol),
                if is_lit { style.fg(style.bg.unwrap_or(INK)).bg(YELLOW) } else { style },
            )
        }
        None if is_lit => {
            (format!("{}*", signs.chars().next().filter(|&sign| sign != '·').unwrap_or(' ')), ground)
        }
        None if mark == Some(&Mark::Taken) => ("x ".to_owned(), ground.fg(WHITE).bold()),
        None if mark == Some(&Mark::Left) => ("° ".to_owned(), ground.fg(WHITE)),
        None => (signs.to_owned(), ground),
    };
    if board.has_cursor(cell) {
        let colour = unit.and_then(|look| palette::on(look.colour).bg).unwrap_or(INK);
        style = Style::new().fg(WHITE).bg(colour).bold().reversed();
    }
    if tile.height > 1 {
        text = format!(" {text} ");
        let lower = match unit.and(scene.strengths.get(&cell)) {
            Some(strength) => format!(" {}  ", strength.combat),
            None if unit.or(base).is_some() || signs.starts_with('·') => "    ".to_owned(),
            None => signs.repeat(2),
        };
        canvas.text(tile.x, tile.y + 1, &lower, style);
    }
    canvas.text(tile.x, tile.y, &text, style);
    canvas.on_click(tile, pointing_at(cell));
}
