//! Drawing that is clipped to an area, may go without colour, and remembers what a click on each spot does.

use std::collections::HashMap;

use ratatui::buffer::{self, Buffer};
use ratatui::style::{Color, Style};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::command::Command;
use super::palette::{NIGHT, PLAIN};

const UPPER_HALF: &str = "▀";

/// What a click does, by column and line.
pub type Hotspots = HashMap<(i32, i32), Command>;

/// Signed, so that a layout for a tiny window runs off the edge and never overflows.
#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// An area of this size in the middle. If it is larger, its top left corner stays in sight.
    pub fn centred(self, width: i32, height: i32) -> Self {
        let margin = |spare: i32| spare.max(0) / 2;
        Self::new(self.x + margin(self.width - width), self.y + margin(self.height - height), width, height)
    }

    pub fn spots(self) -> impl Iterator<Item = (i32, i32)> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| (x, y)))
    }

    fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    clip: Area,
    pub coloured: bool,
    pub hotspots: Hotspots,
}

/// In columns. The screen takes each letter with its marks, or each whole emoji, and joins none.
pub fn width_of(text: &str) -> i32 {
    Span::raw(text).styled_graphemes(PLAIN).map(|letter| letter.symbol.width() as i32).sum()
}

/// As many whole letters as fit.
pub fn cut(text: &str, mut width: i32) -> String {
    let span = Span::raw(text);
    let fits = |letter: &&str| {
        width -= width_of(letter);
        width >= 0
    };
    span.styled_graphemes(PLAIN).map(|letter| letter.symbol).take_while(fits).collect()
}

pub fn padded(text: &str, width: i32) -> String {
    text.to_owned() + &" ".repeat((width - width_of(text)).max(0) as usize)
}

pub fn wrap(text: &str, width: i32) -> Vec<String> {
    if width_of(text) <= width && !text.contains('\n') {
        return vec![text.to_owned()];
    }
    // A move is full of hyphens, and must stay whole.
    let options = |room| textwrap::Options::new(room).word_splitter(textwrap::WordSplitter::NoHyphenation);
    // Textwrap measures each character alone, and so takes some emoji for narrower than they are.
    let fits = |room: &usize| textwrap::wrap(text, options(*room)).iter().all(|line| width_of(line) <= width);
    let room = (1..=width.max(1) as usize).rev().find(fits).unwrap_or(1);
    textwrap::wrap(text, options(room)).into_iter().map(String::from).collect()
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, coloured: bool) -> Self {
        let clip = Area::new(0, 0, buffer.area.width.into(), buffer.area.height.into());
        let mut canvas = Self { buffer, clip, coloured, hotspots: Hotspots::new() };
        canvas.clear(clip, NIGHT);
        canvas
    }

    pub fn area(&self) -> Area {
        self.clip
    }

    pub fn within(&mut self, area: Area, draw: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.clip, area);
        draw(self);
        self.clip = outer;
    }

    fn spot(&mut self, x: i32, y: i32) -> Option<&mut buffer::Cell> {
        let position = (u16::try_from(x).ok()?, u16::try_from(y).ok()?);
        if self.clip.contains(x, y) { self.buffer.cell_mut(position) } else { None }
    }

    fn usable(&self, style: Style) -> Style {
        if self.coloured { style } else { Style { fg: None, bg: None, ..style } }
    }

    /// Blanks an area, and forgets its hotspots.
    pub fn clear(&mut self, area: Area, colour: Color) {
        let style = self.usable(PLAIN.bg(colour));
        // A wide letter just to the left would reach into the area.
        for y in area.y..area.bottom() {
            if let Some(spot) = self.spot(area.x - 1, y).filter(|spot| spot.symbol().width() > 1) {
                spot.set_symbol(" ");
            }
        }
        for (x, y) in area.spots() {
            if let Some(spot) = self.spot(x, y) {
                spot.reset();
                spot.set_style(style);
                self.hotspots.remove(&(x, y));
            }
        }
    }

    /// Writes one line, less any control characters, and returns the column after it.
    pub fn text(&mut self, x: i32, y: i32, text: &str, style: Style) -> i32 {
        if self.spot(x, y).is_some() {
            let room = (self.clip.right() - x) as usize;
            self.buffer.set_stringn(x as u16, y as u16, text, room, self.usable(style));
        }
        x + width_of(text)
    }

    /// Writes one line whose middle is at `x`.
    pub fn label(&mut self, x: i32, y: i32, text: &str, style: Style) {
        self.text(x - (width_of(text) - 1) / 2, y, text, style);
    }

    pub fn button(&mut self, x: i32, y: i32, text: &str, style: Style, command: Command) -> i32 {
        self.on_click(Area::new(x, y, width_of(text), 1), command);
        self.text(x, y, text, style)
    }

    pub fn on_click(&mut self, area: Area, command: Command) {
        let clip = self.clip;
        self.hotspots.extend(area.spots().filter(|&(x, y)| clip.contains(x, y)).map(|spot| (spot, command)));
    }

    /// The first line on which a click gives this command.
    pub fn line_of(&self, command: Command) -> Option<i32> {
        self.hotspots.iter().filter(|(_, given)| **given == command).map(|(&(_, y), _)| y).min()
    }

    /// Paints half of a character, which is about square. `y` counts these halves.
    pub fn pixel(&mut self, x: i32, y: i32, colour: Color) {
        let coloured = self.coloured;
        let (Some(spot), true) = (self.spot(x, y.div_euclid(2)), coloured) else { return };
        let mut halves = [if spot.symbol() == UPPER_HALF { spot.fg } else { spot.bg }, spot.bg];
        halves[y.rem_euclid(2) as usize] = colour;
        spot.set_symbol(if halves[0] == halves[1] { " " } else { UPPER_HALF });
        spot.set_fg(halves[0]).set_bg(halves[1]);
    }

    /// Paints an area that is measured in pixels.
    pub fn pixels(&mut self, area: Area, colour: Color) {
        area.spots().for_each(|(x, y)| self.pixel(x, y, colour));
    }

    /// Paints a disc round the middle of the character at `x` and `y`.
    pub fn disc(&mut self, x: i32, y: i32, radius: f32, colour: Color) {
        let reach = radius as i32 + 1;
        for (across, down) in Area::new(-reach, -reach, 2 * reach + 1, 2 * reach + 2).spots() {
            if (across as f32).hypot(down as f32 - 0.5) <= radius {
                self.pixel(x + across, 2 * y + down, colour);
            }
        }
    }

    /// Blanks an area and draws a line round it.
    pub fn frame(&mut self, area: Area, style: Style) {
        self.clear(area, NIGHT);
        let rule = "─".repeat((area.width - 2).max(0) as usize);
        for y in area.y..area.bottom() {
            self.text(area.x, y, "│", style);
            self.text(area.right() - 1, y, "│", style);
        }
        self.text(area.x, area.y, &format!("╭{rule}╮"), style);
        self.text(area.x, area.bottom() - 1, &format!("╰{rule}╯"), style);
    }
}
