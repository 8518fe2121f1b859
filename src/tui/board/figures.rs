//! The pieces: as a badge in text, as a few characters on a small cell, and as pixels on a large one.

use ratatui::style::{Color, Style};

use crate::scene::{Colour, Figure, Look};
use crate::tui::canvas::{Area, Canvas};
use crate::tui::palette::{self, INK};

pub const SPRITE: i32 = 6;

/// `#` is the piece's colour, `+` is amber and `o` is black.
fn sprite(figure: Figure) -> Option<[&'static str; SPRITE as usize]> {
    Some(match figure {
        Figure::Sun => ["+ ++ +", " #### ", "+####+", "+####+", " #### ", "+ ++ +"],
        Figure::Moon => [" #### ", "###   ", "##    ", "##    ", "###  #", " #### "],
        Figure::Knight => ["  # # ", " #####", "##o###", "## ###", "  ### ", " #####"],
        Figure::Disc | Figure::Marble => [" #### ", "######", "######", "######", "######", " #### "],
        _ => return None,
    })
}

/// The sign on a disc of this rank, or `None` for a figure that is no disc.
pub fn rank(figure: Figure) -> Option<&'static str> {
    match figure {
        Figure::Disc => Some(" "),
        Figure::Crown => Some("K"),
        Figure::DoubleCrown => Some("★"),
        _ => None,
    }
}

/// A piece as it stands in a line of text.
pub fn badge(look: &Look, coloured: bool) -> (String, Style) {
    let plain = Style::new().fg(palette::of(look.colour)).bold();
    let (sign, style) = match look.figure {
        Figure::Hole => ("( )", palette::PLAIN),
        Figure::Marker => ("▲", plain),
        Figure::Disc | Figure::Crown | Figure::DoubleCrown if !coloured && look.colour == Colour::White => {
            (look.symbol, plain.reversed())
        }
        _ if !coloured => (look.symbol, plain),
        Figure::Sun => ("☼", plain),
        Figure::Moon => ("☾", plain),
        Figure::Knight => ("♞", plain),
        Figure::Marble => ("●", plain),
        Figure::Launcher => ("◇", plain),
        Figure::LoadedLauncher => ("◆", palette::on(look.colour)),
        Figure::Basket => ("▒▒▒", plain),
        Figure::Label if look.colour == Colour::Black => (look.symbol, palette::on(Colour::Red)),
        Figure::Disc => ("(●)", Style::new().fg(palette::of(look.colour)).bg(palette::WOODS[0])),
        figure => (rank(figure).unwrap_or(look.symbol), palette::on(look.colour)),
    };
    (format!("{sign:^3}"), style)
}

/// Draws a piece round `x`. If it `may_spread`, it can use the characters on either side.
pub fn draw_small(canvas: &mut Canvas, x: i32, y: i32, look: &Look, may_spread: bool) {
    let (sign, style) = badge(look, canvas.coloured);
    let sign = if may_spread && canvas.coloured { &sign } else { sign.trim_matches([' ', '(', ')']) };
    match look.figure {
        Figure::Disc => canvas.label(x, y, sign, Style { bg: None, ..style }),
        _ => canvas.label(x, y, sign, style),
    }
}

/// Draws a piece in the middle of an area of pixels, or returns `None` if it has no picture that fits.
pub fn draw_large(canvas: &mut Canvas, area: Area, look: &Look) -> Option<()> {
    let scale = (area.width.min(area.height) - 2) / SPRITE;
    if scale <= 0 || !canvas.coloured {
        return None;
    }
    let rows = sprite(look.figure)?;
    let place = area.centred(SPRITE * scale, SPRITE * scale);
    for (x, y) in Area::new(0, 0, place.width, place.height).spots() {
        let colour = match rows[(y / scale) as usize].as_bytes()[(x / scale) as usize] {
            b'#' => palette::of(look.colour),
            b'+' => Color::Indexed(208),
            b'o' => INK,
            _ => continue,
        };
        canvas.pixel(place.x + x, place.y + y, colour);
    }
    Some(())
}
