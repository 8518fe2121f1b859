//! The text board. It is plain ASCII within 72 columns, so that it survives mail.

mod boards;
mod legend;
#[cfg(feature = "cli")]
pub mod sentences;
#[cfg(feature = "cli")]
pub mod terminal;
#[cfg(test)]
mod tests;

use crate::scene::{Colour, Ground, Layout, Look, Scene};

const WIDTH: usize = 72;
/// A grid with more columns than this is a map, which gets one character a cell so that it fits a chat message.
const MOST_WIDE_COLUMNS: u8 = 12;
/// Terrain is drawn with narrow cells, so more of them fit.
const MOST_WIDE_COLUMNS_OF_TERRAIN: u8 = 16;
const RINGS_EXPLAINED: &str = "The rings are laid flat: clockwise is to the right, and marbles fall down.";
const DIM: &str = "2";
const BOLD: &str = "1";
const MARKED: &str = "1;33";
const REVERSED: &str = "7";

/// The board in plain ASCII, with its legend, panels and caption.
pub fn text(scene: &Scene) -> String {
    painted_text(scene, false)
}

/// As [`text`], which may have a terminal's colours.
pub fn painted_text(scene: &Scene, coloured: bool) -> String {
    let mut writer = Writer::new(scene, coloured);
    writer.title();
    writer.board();
    writer.end_line();
    writer.legend();
    writer.end_line();
    writer.panels();
    writer.caption();
    writer.out
}

fn is_map(scene: &Scene) -> bool {
    let most = if scene.has_terrain() { MOST_WIDE_COLUMNS_OF_TERRAIN } else { MOST_WIDE_COLUMNS };
    matches!(scene.layout, Layout::Grid { columns, .. } if columns > most)
}

fn ground_symbol(ground: Ground) -> &'static str {
    match ground {
        Ground::Plain | Ground::Special | Ground::Grass => ".",
        Ground::Forest => "%",
        Ground::Hill => "^",
        Ground::Water => "~",
        Ground::Mountain => "#",
    }
}

fn ground_style(ground: Ground) -> &'static str {
    match ground {
        Ground::Forest => "32",
        Ground::Hill => "33",
        Ground::Water => "36",
        _ => DIM,
    }
}

fn style(look: &Look) -> &'static str {
    match look.colour {
        Colour::White => BOLD,
        Colour::Red => "1;31",
        Colour::Green => "1;32",
        Colour::Gold => "1;33",
        Colour::Blue => "1;94",
        Colour::Purple | Colour::Black => "1;35",
        Colour::Silver => "1;36",
    }
}

struct Writer<'a> {
    scene: &'a Scene,
    coloured: bool,
    /// Where text is wrapped.
    width: usize,
    /// What stands for a space within an item of a list.
    space: &'static str,
    out: String,
}

impl<'a> Writer<'a> {
    fn new(scene: &'a Scene, coloured: bool) -> Self {
        Self { scene, coloured, width: WIDTH, space: " ", out: String::new() }
    }

    fn title(&mut self) {
        if !self.scene.title.is_empty() {
            self.paint(BOLD, &self.scene.title);
            self.end_line();
            self.end_line();
        }
    }

    fn board(&mut self) {
        match self.scene.layout {
            Layout::Grid { rows, .. } if is_map(self.scene) => self.map(0..rows.into(), true),
            Layout::Grid { .. } => self.grid(if self.scene.has_terrain() { 3 } else { 5 }),
            Layout::Hexagon { edge } => self.hexagon(edge),
            Layout::Rings { .. } => {
                self.rings(4);
                self.end_line();
                self.paint(DIM, RINGS_EXPLAINED);
                self.end_line();
            }
        }
    }

    fn panels(&mut self) {
        let scene = self.scene;
        for panel in &scene.panels {
            self.flow(
                panel.text.split(' ').map(|word| (panel.emblem.map_or("", style), word.to_owned())),
                " ",
            );
            if let Some(side) = panel.emblem.and_then(|look| look.side) {
                self.roster(side);
            }
        }
    }

    fn caption(&mut self) {
        for line in &self.scene.caption {
            self.flow(line.split_inclusive([' ', '+']).map(|word| ("", word.to_owned())), "");
        }
    }

    fn paint(&mut self, style: &str, text: &str) {
        if self.coloured && !style.is_empty() {
            self.out.extend(["\x1b[", style, "m", text, "\x1b[0m"]);
        } else {
            self.out.push_str(text);
        }
    }

    fn pad(&mut self, width: usize) {
        self.out.extend(std::iter::repeat_n(' ', width));
    }

    fn end_line(&mut self) {
        self.out.truncate(self.out.trim_end_matches(' ').len());
        self.out.push('\n');
    }

    /// Writes the items with `gap` between them, on as many lines as they need.
    fn flow<'s>(&mut self, items: impl IntoIterator<Item = (&'s str, String)>, gap: &str) {
        let mut used = 0;
        for (style, text) in items {
            if used > 0 && used + text.len() > self.width {
                self.end_line();
                self.pad(2);
                used = 2;
            }
            let words = text.trim_start();
            self.pad(text.len() - words.len());
            self.paint(style, &words.replace(' ', self.space));
            self.out.push_str(gap);
            used += text.len() + gap.len();
        }
        if used > 0 {
            self.end_line();
        }
    }

    /// Writes `text` in the middle of `width` columns.
    fn centre(&mut self, style: &str, text: &str, width: usize) {
        let spare = width.saturating_sub(text.len());
        self.pad(spare / 2);
        self.paint(style, text);
        self.pad(spare - spare / 2);
    }
}
