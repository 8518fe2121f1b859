//! The pieces. Each file under `figures/` is a fragment of SVG, filled with its look's colour and outlined
//! in a darker one. `$main`, `$dark`, `$light` and `$trim` name the look's colours. The page
//! animates the parts that have a class.
//!
//! The first side's sign is a circle and the second's a diamond, so that no one has to rely on colour.

use super::font::Pen;
use crate::scene::{Colour, Figure, Look, Side};

struct Paint {
    main: &'static str,
    dark: &'static str,
    light: &'static str,
    /// Quiet on `main`.
    trim: &'static str,
    /// Legible on `main`.
    ink: &'static str,
}

fn paint(colour: Colour) -> Paint {
    let [main, dark, light, trim, ink] = match colour {
        Colour::White => ["#fdfaf2", "#5a4d3c", "#ffffff", "#b8ab94", "#4a3f31"],
        Colour::Black => ["#2a2b33", "#0c0c10", "#70727f", "#686a76", "#ffffff"],
        Colour::Red => ["#dc3b34", "#581210", "#f7b0a6", "#a32520", "#ffffff"],
        Colour::Blue => ["#2d6fdb", "#0f2554", "#abcaf9", "#1f4ea0", "#ffffff"],
        Colour::Gold => ["#f7b322", "#85520a", "#ffe06b", "#c98812", "#573404"],
        Colour::Silver => ["#e3e9f3", "#3c4659", "#ffffff", "#98a5bb", "#2c3444"],
        Colour::Green => ["#2c9a5a", "#124527", "#aae5bf", "#1e7241", "#ffffff"],
        Colour::Purple => ["#8d51cf", "#3a1b60", "#d7bdf4", "#683a9c", "#ffffff"],
    };
    Paint { main, dark, light, trim, ink }
}

/// How a figure shows its side.
enum Badge {
    /// The side's sign, at this centre and of this radius.
    Sign(i32, i32, i32),
    /// The same, beside the figure and in its colour.
    Companion(i32, i32, i32),
    /// It stands on the sign, and the second side faces left.
    Plinth,
    /// A frame round the cell, and a tab below it. Both sides' fit on one cell.
    Frame,
}

fn drawing(figure: Figure) -> (&'static str, Badge) {
    match figure {
        Figure::Disc => (include_str!("figures/disc.svg"), Badge::Sign(0, 0, 9)),
        Figure::Crown => (include_str!("figures/crown.svg"), Badge::Sign(0, 24, 5)),
        Figure::DoubleCrown => (include_str!("figures/double-crown.svg"), Badge::Companion(0, 12, 4)),
        Figure::Sun => (include_str!("figures/sun.svg"), Badge::Companion(0, 0, 12)),
        Figure::Moon => (include_str!("figures/moon.svg"), Badge::Companion(24, -12, 8)),
        Figure::Knight => (include_str!("figures/knight.svg"), Badge::Sign(3, 15, 6)),
        Figure::Hole => (include_str!("figures/hole.svg"), Badge::Sign(0, 0, 9)),
        Figure::Marble => (include_str!("figures/marble.svg"), Badge::Sign(0, 0, 10)),
        Figure::Launcher => (include_str!("figures/launcher.svg"), Badge::Companion(0, -18, 8)),
        Figure::LoadedLauncher => (include_str!("figures/loaded-launcher.svg"), Badge::Sign(0, -18, 9)),
        Figure::Basket => (include_str!("figures/basket.svg"), Badge::Sign(0, 0, 9)),
        Figure::Label => (include_str!("figures/label.svg"), Badge::Sign(-26, -26, 5)),
        Figure::Marker => (include_str!("figures/marker.svg"), Badge::Frame),
        Figure::Scout => (include_str!("figures/scout.svg"), Badge::Plinth),
        Figure::Soldier => (include_str!("figures/soldier.svg"), Badge::Plinth),
        Figure::Golem => (include_str!("figures/golem.svg"), Badge::Plinth),
        Figure::Garrison => (include_str!("figures/garrison.svg"), Badge::Plinth),
        Figure::Base => (include_str!("figures/base.svg"), Badge::Sign(0, 26, 5)),
    }
}

fn sign(side: Option<Side>, (x, y, radius): (i32, i32, i32), style: &str) -> String {
    let reach = radius * 4 / 3;
    match side {
        None => String::new(),
        Some(Side::First) => format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {style}/>"#),
        Some(Side::Second) => {
            format!(
                r#"<path d="M{x} {}l{reach} {reach}-{reach} {reach}-{reach}-{reach}z" {style}/>"#,
                y - reach
            )
        }
    }
}

/// An emblem stands in a line of text, so it keeps within the square that a marker reaches out of.
pub fn figure(look: &Look, is_emblem: bool) -> String {
    let Paint { main, dark, light, trim, ink } = paint(look.colour);
    let (body, badge) = drawing(look.figure);
    let colours = [("$main", main), ("$dark", dark), ("$light", light), ("$trim", trim)];
    let mut body =
        colours.iter().fold(body.lines().collect(), |svg: String, (name, to)| svg.replace(name, to));
    if look.figure == Figure::Label {
        let pen = Pen { size: 30.0, colour: ink, bold: true };
        body += &Pen { size: pen.size * (54.0 / pen.width(look.symbol)).min(1.0), ..pen }.centre(
            look.symbol,
            0.0,
            -1.0,
        );
    }
    let inked = format!(r#"fill="{ink}" stroke="none""#);
    let is_second = look.side == Some(Side::Second);
    let whole = match badge {
        Badge::Sign(x, y, radius) => body + &sign(look.side, (x, y, radius), &inked),
        Badge::Companion(x, y, radius) => body + &sign(look.side, (x, y, radius), r#"stroke-width="1.5""#),
        Badge::Plinth if is_second => format!(
            r#"<path d="M-46 36 0 23 46 36 0 49Z" fill="{light}"/><g class="facing" transform="scale(-1 1)"><g class="body">{body}</g></g>"#
        ),
        Badge::Plinth => {
            format!(
                r#"<ellipse cy="37" rx="36" ry="10" fill="{light}"/><g class="facing"><g class="body">{body}</g></g>"#
            )
        }
        Badge::Frame if is_emblem => {
            format!(
                r#"<g transform="scale(2)translate(0 -70)">{body}{}</g>"#,
                sign(look.side, (0, 76, 7), &inked)
            )
        }
        Badge::Frame => {
            let (frame, shift) = match is_second {
                false => ("M-45-24V-45H-24M24-45H45V-24M45 24V45H24M-24 45H-45V24", -20),
                true => ("M-14-45H14M45-14V14M14 45H-14M-45 14V-14", 20),
            };
            format!(
                r##"<g fill="none"><path d="{frame}" stroke="#fff" stroke-width="11"/><path d="{frame}" stroke="{main}" stroke-width="7"/></g><g transform="translate({shift})">{body}{}</g>"##,
                sign(look.side, (0, 76, 7), &inked)
            )
        }
    };
    format!(r#"<g fill="{main}" stroke="{dark}" stroke-width="3">{whole}</g>"#)
}
