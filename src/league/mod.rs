//! Round robins with no server. An organiser signs a roster and any rulings, and everyone who has the same messages
//! works out the same [`Table`].
//!
//! A game belongs to a pairing by its seed, so its log is like any other. `docs/format.md` gives the bytes. A
//! [`Player`](crate::player::Player) takes the texts in with
//! [`import_leagues`](crate::player::Player::import_leagues), and gives the tables with
//! [`leagues`](crate::player::Player::leagues).

// Organising and publishing are done on the command line alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod deciding;
mod enrolling;
mod entrant;
mod error;
mod fields;
mod html;
mod importing;
mod keeping;
mod mailing;
mod organising;
mod pairing_row;
mod playing;
#[cfg(feature = "cli")]
mod publishing;
mod remark;
mod result_words;
mod roster;
mod ruling;
mod rulings;
mod second_games;
mod shelf;
mod signup;
#[cfg(feature = "cli")]
mod spreadsheet;
mod standings;
mod table;
mod wording;

pub use error::LeagueError;
pub use importing::LeagueImport;
pub use playing::{Leagues, Place, Task};
pub use remark::Remark;
#[cfg(test)]
pub(crate) use roster::Member;
pub use table::Table;
#[cfg(feature = "cli")]
pub(crate) use {
    deciding::Decision,
    organising::Plan,
    pairing_row::PairingRow,
    playing::several,
    ruling::Verdict,
    second_games::Progress,
    signup::{SignUp, sign_ups_in, signers_of_sign_ups},
    wording::{LEGEND, TIE_BREAK},
};
