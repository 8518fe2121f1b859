//! The text board. It is plain ASCII within 72 columns, so that it survives mail.

mod boards;
mod legend;
#[cfg(test)]
mod tests;

use crate::scene::{Colour, Ground, Layout, Look, Scene};

const WIDTH: usize = 72;
/// A grid with more columns than this is a map, which gets one character a cell so that it fits a chat message.
const MOST_WIDE_COLUMNS: u8 = 12;
const DIM: &str = "2";
const BOLD: &str = "1";
const MARKED: &str = "1;33";
const REVERSED: &str = "7";

/// The board in plain ASCII, with its legend, panels and caption.
pub fn text(scene: &Scene) -> String {
    text_parts(scene, false).concat()
}

/// The title, the board, the legend and the rest of [`text`], which may have a terminal's colours.
pub fn text_parts(scene: &Scene, coloured: bool) -> [String; 4] {
    [Writer::title, Writer::board, Writer::legend_paragraph, Writer::panels_and_caption].map(|write| {
        let mut writer = Writer { scene, coloured, out: String::new() };
        write(&mut writer);
        writer.out
    })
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
    out: String,
}

impl Writer<'_> {
    fn title(&mut self) {
        if !self.scene.title.is_empty() {
            self.paint(BOLD, &self.scene.title);
            self.end_line();
            self.end_line();
        }
    }

    fn board(&mut self) {
        match self.scene.layout {
            Layout::Grid { columns, .. } if columns > MOST_WIDE_COLUMNS => self.map(),
            Layout::Grid { .. } => self.grid(),
            Layout::Hexagon { edge } => self.hexagon(edge),
            Layout::Rings { .. } => self.rings(),
        }
    }

    fn legend_paragraph(&mut self) {
        self.end_line();
        self.legend();
    }

    fn panels_and_caption(&mut self) {
        let scene = self.scene;
        self.end_line();
        for panel in &scene.panels {
            self.flow(
                panel.text.split(' ').map(|word| (panel.emblem.map_or("", style), word.to_owned())),
                " ",
            );
            if let Some(side) = panel.emblem.and_then(|look| look.side) {
                self.roster(side);
            }
        }
        for line in &scene.caption {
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
            if used > 0 && used + text.len() > WIDTH {
                self.end_line();
                self.pad(2);
                used = 2;
            }
            self.paint(style, &text);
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
