//! One game on a screen: turning cells and keys into a turn, and what to show next.
//!
//! A front end [opens](Session::open) a game and goes round one loop. It draws a [`Screen`] and reports it
//! [shown](Session::shown). It gives each key or tap to [`Session::handle`] as an [`Input`]. When the session
//! [has a task](Session::has_task), it draws once more, which tells the player to wait, and calls
//! [`Session::run_task`].

mod animations;
mod bar;
mod builder;
mod buttons;
mod clock;
mod driver;
mod gate;
mod input;
mod memory;
mod message;
mod moves_in_words;
mod other_activity;
mod players;
mod prompts;
mod question;
mod responses;
mod screen;
mod sentences;
mod state;
mod status;
mod study;
mod task;
mod terms;
mod typing;
mod wording;

pub use gate::Press;
pub use input::{Direction, Input};
pub use message::{OpenedMessage, open_message};
pub use screen::{ClockFace, Screen};
pub use state::Session;
pub use terms::{Term, Terms, in_menu_order};
#[cfg(feature = "cli")]
pub(crate) use {
    builder::cycled,
    gate::{Clearance, Gate},
    screen::{Activity, Button, Conclusion, Highlights, HistoryLine, Prompt, ResultForPlayer},
    terms::timed_invitation,
};
