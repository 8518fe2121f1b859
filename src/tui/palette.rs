//! The colours. They are all among the 256 that nearly every terminal has, and none depends on its theme.

use ratatui::style::{Color, Style};

use crate::scene::Colour;

/// Three shades for a hexagon's cells, so that no two neighbours are alike.
pub const WOODS: [Color; 3] = [Color::Indexed(137), Color::Indexed(138), Color::Indexed(101)];

pub const NIGHT: Color = Color::Indexed(234);
/// Behind a board that is not the game as it stands.
pub const DUSK: Color = Color::Indexed(53);
pub const LILAC: Color = Color::Indexed(183);
pub const RAISED: Color = Color::Indexed(237);
pub const INK: Color = Color::Indexed(16);
pub const WHITE: Color = Color::Indexed(231);
pub const YELLOW: Color = Color::Indexed(226);
pub const AMBER: Color = Color::Indexed(214);
pub const GREEN: Color = Color::Indexed(77);
pub const RED: Color = Color::Indexed(203);
pub const SKY: Color = Color::Indexed(39);

pub const PLAIN: Style = Style::new().fg(Color::Indexed(252));
pub const FAINT: Style = Style::new().fg(Color::Indexed(245));
pub const STRONG: Style = Style::new().fg(WHITE).bold();
pub const HEADING: Style = Style::new().fg(AMBER).bold();
pub const ADVICE: Style = Style::new().fg(Color::Indexed(229));
pub const ALERT: Style = Style::new().fg(RED).bold();
/// Reversed, so that they stand out with no colour too.
pub const SELECTED: Style = Style::new().fg(AMBER).bg(INK).bold().reversed();
pub const NOTICE: Style = Style::new().fg(LILAC).bg(INK).bold().reversed();
pub const BUTTON: Style = Style::new().fg(GREEN).bg(INK).bold().reversed();

/// A piece's own colour.
pub fn of(colour: Colour) -> Color {
    match colour {
        Colour::White => WHITE,
        Colour::Black => INK,
        Colour::Red => RED,
        Colour::Blue => SKY,
        Colour::Gold => Color::Indexed(220),
        Colour::Silver => Color::Indexed(195),
        Colour::Green => GREEN,
        Colour::Purple => Color::Indexed(141),
    }
}

/// Bold text on a patch of a piece's colour.
pub fn on(colour: Colour) -> Style {
    let (text, patch) = match colour {
        Colour::Black => (WHITE, INK),
        Colour::Red => (WHITE, Color::Indexed(160)),
        Colour::Blue => (WHITE, Color::Indexed(27)),
        light => (INK, of(light)),
    };
    Style::new().fg(text).bg(patch).bold()
}
