//! What stays the same about the open game until it moves on.

use pbm::log::Mode;
use pbm::player::{Contacts, Group, OpenGame, State, Step};
use pbm::transport::{self, LongMessage};
use serde::Serialize;

use crate::browser::BrowserPlayer;
use crate::wording::{self, PlainNotice, name_of, opponent_name};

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
    /// The players' names by side, in a game that is only watched.
    watched: [Option<String>; 2],
    is_by_message: bool,
    is_in_league: bool,
    is_due: bool,
    status_cards: StatusCards,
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
            watched: open.watched_players().map(|key| contacts.shown_name(key?)),
            is_by_message,
            is_in_league: open.is_in_league(),
            is_due,
            status_cards: StatusCards::of(open, &contacts),
            is_first_turn,
            is_shut_out: open.side().is_none(),
            is_stored: open.is_newest_stored(),
            is_timed,
            has_key: open.me().is_some(),
            notices,
        }
    }
}

/// A link or a text, with its line of words.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Letter {
    message: String,
    /// Set if some chats would not deliver it whole.
    warning: Option<String>,
}

impl Letter {
    fn new(game: &OpenGame, name: Option<&str>, body: &str) -> Self {
        let message = game.covered(name, body);
        Self { warning: LongMessage::of(&message).map(|long| long.to_string()), message }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Naming {
    /// The player's own.
    own: Option<String>,
    /// The name that the opponent has been given, or has sent.
    theirs: Option<String>,
    /// Whether there is neither that nor a mail's address to call them by.
    is_nameless: bool,
    /// The other friend who has the name that the opponent has sent.
    namesake: Option<String>,
    /// Whether the player has said that several seats are this one friend's.
    is_joined: bool,
    /// Whether the player's own name would go with the game's message.
    is_first_message: bool,
}

impl Naming {
    fn of(game: &OpenGame, own: Option<String>, contacts: &Contacts) -> Self {
        let opponent = game.correspondent();
        let namesake = opponent.and_then(|key| contacts.namesake_of(key)).map(|key| name_of(key, contacts));
        let theirs = namesake.clone().or_else(|| contacts.shown_name(opponent?));
        Self {
            own,
            is_nameless: opponent.is_none() || (theirs.is_none() && game.opponent_address().is_none()),
            theirs,
            namesake,
            is_first_message: game.is_first_message(),
            is_joined: opponent
                .is_some_and(|key| !contacts.other_keys_of(contacts.person_of(key)).is_empty()),
        }
    }
}

/// The game's status, as the cards and buttons under the board need it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StatusCards {
    news: Vec<String>,
    is_invited: bool,
    may_send: bool,
    awaits_reply: bool,
    /// The words for taking the game off the list, where that is a next step.
    dismissal: Option<&'static str>,
}

impl StatusCards {
    fn of(open: &OpenGame, contacts: &Contacts) -> Self {
        let status = open.status();
        let dismissal = status.steps.iter().find_map(|step| match step {
            Step::Decline => Some("Decline"),
            Step::PutAway => Some("Put it away"),
            _ => None,
        });
        Self {
            news: open.news().map(|news| news.sentence(|key| name_of(key, contacts))).collect(),
            is_invited: matches!(status.state, State::Invited | State::InvitedEarly),
            may_send: status.offers(&Step::Send) || status.offers(&Step::SendAgain),
            awaits_reply: status.offers(&Step::OpenReply),
            dismissal: if open.is_newest_stored() { dismissal } else { None },
        }
    }
}
