//! What stays the same about the open game until it moves on.

use pbm::log::Mode;
use pbm::player::{Group, OpenGame};
use pbm::transport;
use serde::Serialize;

use crate::browser::BrowserPlayer;
use crate::names::Naming;
use crate::outbox::Letter;
use crate::status::Bulletin;
use crate::wording::{self, PlainNotice, opponent_name};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Facts {
    id: String,
    game: &'static str,
    code: String,
    brief: &'static str,
    /// The game as a message.
    text: String,
    link: String,
    /// Those two as they are sent.
    text_letter: Letter,
    link_letter: Letter,
    naming: Naming,
    /// Whether it is a game with a friend that would be lost with this browser's seat.
    is_at_stake: bool,
    opponent: Option<String>,
    is_by_message: bool,
    is_due: bool,
    bulletin: Bulletin,
    is_first_turn: bool,
    /// Whether the seats are other people's.
    is_shut_out: bool,
    is_stored: bool,
    is_timed: bool,
    has_key: bool,
    notices: Vec<PlainNotice>,
}

impl Facts {
    /// `address` is the page's, and `warnings` tell what was wrong with the message that brought the game.
    pub async fn of(
        open: &OpenGame,
        player: &BrowserPlayer,
        address: &str,
        is_timed: bool,
        warnings: &[PlainNotice],
    ) -> Self {
        let game = open.game();
        // The list of games tells of damaged contacts.
        let contacts = player.contacts().await.unwrap_or_default();
        let is_by_message = open.mode() == Mode::TwoPlayer;
        let is_due = open.due().is_some();
        let is_first_turn = is_due && open.view().position().turns() < 2;
        let name = |key| opponent_name(key, open.opponent_address(), &contacts);
        let link = transport::link(address, &open.message());
        // Packing a long game is slow, and the link has done it.
        let text = link.split_once('#').unwrap_or_default().1.to_owned();
        let own_name = player.own_name().await.unwrap_or_default();
        let goes_on_with_me = matches!(open.status().group(), Group::Unsent | Group::Yours | Group::Theirs);
        let mut notices = warnings.to_vec();
        notices.extend(open.notices().iter().filter_map(wording::of_notice));
        Self {
            id: game.log().id(),
            game: game.rules().name(),
            code: open.view().code(),
            brief: game.rules().brief(),
            text_letter: Letter::new(open, own_name.as_deref(), &text),
            link_letter: Letter::new(open, own_name.as_deref(), &link),
            naming: Naming::of(open, own_name, &contacts),
            is_at_stake: is_by_message && goes_on_with_me,
            link,
            text,
            opponent: if is_by_message { open.correspondent().map(name) } else { None },
            is_by_message,
            is_due,
            bulletin: Bulletin::of(open, &contacts),
            is_first_turn,
            is_shut_out: open.side().is_none(),
            is_stored: open.is_newest_stored(),
            is_timed,
            has_key: open.me().is_some(),
            notices,
        }
    }
}
