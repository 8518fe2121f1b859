//! A game that has been opened, and all that may be shown of it.

use super::transaction::Transaction;
use crate::bot::Level;
use crate::game::Side;
use crate::log::{Mode, PublicKey, Seat, SecretKey};
use crate::notation::Entry;
use crate::player::base::error::PlayerError;
use crate::player::base::extras::{GameExtras, Unsent};
use crate::player::base::notice::Notice;
use crate::player::people::names::is_a_first_message;
use crate::player::status::{News, State, Status, Step};
use crate::referee::{Awaits, Match, Placing, Record, View};
use crate::scene::{Action, Animation, Scene};
use crate::transport::{Delivery, Thread};

/// A game as one player may see it. It exists only once all that it shows has been stored.
#[derive(Clone)]
pub struct OpenGame {
    /// Boxed, since every future that holds a game would hold its kilobytes several times on the stack.
    pub(crate) transaction: Box<Transaction>,
    is_stored: bool,
    status: Status,
}

/// A take-back that has been asked for, and not decided.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct OpenTakeback {
    /// The number of the turn.
    pub turn: usize,
    /// The move that was played.
    pub old: Entry,
    /// The move that is to replace it.
    pub new: Entry,
    /// Whether this player asks for it.
    pub is_mine: bool,
    /// Whether this player can agree to it.
    pub may_agree: bool,
    /// The branch with the new move. It displays as the request.
    pub request: Match,
    /// The game as it stands without it, unless this machine has never seen the old move.
    pub old_branch: Option<Match>,
}

/// Leaves out what is secret.
impl std::fmt::Debug for OpenGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "OpenGame({})", self.game().log().short_id())
    }
}

impl OpenGame {
    fn new(mut transaction: Box<Transaction>, is_stored: bool) -> Self {
        if let Some(key) = transaction.key.as_ref().filter(|_| transaction.arrival.is_newest()) {
            let mut game = transaction.record.signed_for_sending(key);
            game.take_names_of(&transaction.arrival.game);
            transaction.arrival.game = game;
        }
        Self { status: transaction.status(), transaction, is_stored }
    }

    /// For a transaction that has been completed.
    pub(crate) fn after(transaction: Box<Transaction>) -> Self {
        let is_stored = transaction.is_worth_listing();
        Self::new(transaction, is_stored)
    }

    pub(crate) fn stored(transaction: Box<Transaction>) -> Self {
        Self::new(transaction, true)
    }

    /// For a game whose record could not be read or written.
    pub(crate) fn unstored(mut transaction: Box<Transaction>, cause: PlayerError) -> Self {
        transaction.notices = vec![Notice::CannotBePlayed(cause)];
        Self::new(transaction, false)
    }

    pub(crate) fn with_extras(&self, extras: GameExtras) -> Self {
        let mut transaction = self.transaction.clone();
        transaction.extras = extras;
        Self::new(transaction, self.is_stored)
    }

    /// Where the game stands for this player, and what they can do next.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The status's news that no [notice](Self::notices) tells already.
    pub fn news(&self) -> impl Iterator<Item = &News> {
        self.status
            .news
            .iter()
            .filter(|news| self.notices().iter().all(|notice| notice.kind() != news.kind()))
    }

    /// What [`Step::Send`] and [`Step::SendAgain`] send: this player's request while that is open, or else the game.
    pub fn message(&self) -> Match {
        let is_about_request =
            matches!(self.status.state, State::Unsent(Unsent::Request) | State::TakebackAsked(_))
                || self.status.news.iter().any(|news| matches!(news, News::TakebackOpen(_)));
        match self.takeback() {
            Some(takeback) if takeback.is_mine && is_about_request => takeback.request,
            _ => self.game().clone(),
        }
    }

    /// The game as anyone may see it. It displays as the text to send.
    pub fn game(&self) -> &Match {
        &self.transaction.arrival.game
    }

    /// This game, to hand back to the [`Player`](crate::player::Player) that opened it.
    pub fn delivery(&self) -> Delivery {
        let mut game = self.game().clone();
        game.set_name(None);
        game.set_refusal(None);
        game.retain_choices(|_| false);
        // An invitation may not be stored yet, and its mail must last until the answer is.
        Delivery { thread: self.thread().cloned(), ..game.into() }
    }

    /// The key that may settle the pending roll. This is the one place that lets a secret roll be seen.
    fn roller(&self) -> Option<&SecretKey> {
        let is_answered = self.transaction.arrival.placing == Placing::Older;
        let is_playable = self.transaction.obstacle().is_none();
        self.transaction.key.as_ref().filter(|_| self.is_stored && (is_playable || is_answered))
    }

    /// The game as it stands. On this player's turn it includes the roll that only they can see yet.
    pub fn view(&self) -> View<'_> {
        self.game().view(self.roller())
    }

    /// The game after this many turns. After the last, that is [`Self::view`].
    pub fn view_at(&self, turns: usize) -> Option<View<'_>> {
        if turns == self.game().log().turns() { Some(self.view()) } else { self.game().view_at(turns) }
    }

    /// What each entry did, with the roll that [`Self::view`] shows.
    pub(crate) fn history(&self) -> Vec<Record> {
        self.game().history_for(self.roller())
    }

    /// Each action after the first `known` entries, with the roll that [`Self::view`] shows.
    pub(crate) fn beats_since(&self, known: usize) -> Vec<(Action, Scene)> {
        self.game().beats_since(known, self.roller())
    }

    /// All that the last entry has brought to light, with the roll that [`Self::view`] shows.
    pub(crate) fn news_of_last_entry(&self) -> Option<Animation> {
        self.game().news_of_last_entry(self.roller())
    }

    /// The key that plays this game here, or would. `None` for a player who has none yet.
    pub fn me(&self) -> Option<PublicKey> {
        self.transaction.key.as_ref().map(SecretKey::public)
    }

    /// Whether this player has signed for a seat, or is invited to one.
    pub(crate) fn has_seat(&self) -> bool {
        self.me().is_some_and(|key| self.game().seat_of(key).is_some())
    }

    /// The side that this player has, or could still take.
    pub fn side(&self) -> Option<Side> {
        self.game().side_of(self.me())
    }

    /// The other player's key, once it has signed.
    pub fn opponent(&self) -> Option<PublicKey> {
        self.game().seating().opponent_of(self.me())
    }

    /// The key that plays each side, in a game between two others. In any other game there are none.
    #[doc(hidden)]
    pub fn watched_players(&self) -> [Option<PublicKey>; 2] {
        let is_watched = self.mode() == Mode::TwoPlayer && self.side().is_none();
        Side::BOTH.map(|side| self.game().seating().key_playing(side).filter(|_| is_watched))
    }

    /// The address that the other player's mails have come from. It is outside text, and proves nothing.
    pub fn opponent_address(&self) -> Option<&str> {
        self.thread()?.address_of(self.my_seat()?.other(), self.game().log())
    }

    pub(crate) fn my_seat(&self) -> Option<Seat> {
        self.game().seating().seat_for(self.me())
    }

    /// Whether this player's name, if they have chosen one, goes with the game as it stands.
    pub fn is_first_message(&self) -> bool {
        self.me().is_some_and(|me| is_a_first_message(self.game(), me))
    }

    /// Who plays.
    pub fn mode(&self) -> Mode {
        self.game().log().header.mode
    }

    /// Whether this is the newest log of a stored game, so that its id stands for it.
    pub fn is_newest_stored(&self) -> bool {
        self.is_stored && self.transaction.arrival.is_newest()
    }

    /// The kind of entry that this player can make now, if any.
    pub fn due(&self) -> Option<Awaits> {
        let is_set_aside = self.status.state == State::CrossedRematch;
        if is_set_aside || self.transaction.obstacle().is_some() || !self.game().is_turn_of(self.me()) {
            return None;
        }
        self.view().awaits().map(|(awaits, _)| awaits)
    }

    /// What a person should be asked before anything is signed, if the game may have gone on on another machine.
    pub(crate) fn doubt_before_signing(&self) -> Option<&'static str> {
        let goes_on = self.transaction.obstacle().is_none() && self.game().to_move().is_some();
        if !goes_on || self.mode() != Mode::TwoPlayer {
            return None;
        }
        let is_from_elsewhere = self
            .transaction
            .seat()
            .is_some_and(|seat| self.transaction.record.signed_elsewhere.contains(&seat));
        if is_from_elsewhere {
            return Some(
                "You last played this game somewhere else. If you have answered this message there, a second answer \
                 makes two versions of the game, which looks like cheating.",
            );
        }
        (self.transaction.may_be_played_elsewhere && self.side().is_some()).then_some(
            "You have copied your player key, so you may also be playing somewhere else. If you have answered this \
             message there, a second answer makes two versions of the game, which looks like cheating.",
        )
    }

    /// What to tell the player.
    pub fn notices(&self) -> &[Notice] {
        &self.transaction.notices
    }

    /// Whether the player asked for something that had been signed before, which this then is.
    #[doc(hidden)]
    pub fn is_repeat(&self) -> bool {
        self.transaction.is_repeat
    }

    /// Whether the game has just gained something that the opponent lacks.
    #[doc(hidden)]
    pub fn must_send(&self) -> bool {
        self.transaction.must_send && self.mode() == Mode::TwoPlayer
    }

    /// Whether this game had something for the opponent when it was opened, new or left unsent.
    pub(crate) fn has_news_to_send(&self) -> bool {
        self.must_send() || self.status().offers(&crate::player::Step::Send)
    }

    /// Whether an opponent who was sent this game could only wait for this player's move.
    pub(crate) fn lacks_my_move(&self) -> bool {
        let awaits_their_decision = self.takeback().is_some_and(|takeback| takeback.is_mine);
        self.mode() == Mode::TwoPlayer && self.due().is_some() && !awaits_their_decision
    }

    /// Whether [`Player::resign`](crate::player::Player::resign) would sign anything.
    pub(crate) fn may_resign(&self) -> bool {
        self.transaction.arrival.is_newest()
            && self.status.state != State::SeatTaken
            && self.transaction.way_to_resign().is_ok()
    }

    /// Whether [`Player::promise`](crate::player::Player::promise) would take lines now.
    pub(crate) fn may_promise(&self) -> bool {
        self.status.state != State::SeatTaken && self.transaction.check_may_promise().is_ok()
    }

    /// Whether lines can go with this player's next move.
    pub(crate) fn may_promise_with_move(&self) -> bool {
        let takes_seat = self.game().log().takes_seat(self.game().log().entries().len());
        match self.game().takes_lines() {
            Err(crate::referee::LineError::OpenSeat) => takes_seat,
            other => other.is_ok(),
        }
    }

    /// The game before this player's last turn, if they may [take that turn back](crate::player::Player::take_back), or else
    /// why not.
    #[doc(hidden)]
    pub fn before_my_last_turn(&self) -> Result<View<'_>, PlayerError> {
        let game = &self.transaction.record.game;
        let entries = match self.status.offers(&Step::Amend) {
            true => game.log().entries().len() - 1,
            false => self.transaction.takeback_base()?.log().entries().len(),
        };
        Ok(game.view_at(game.log().turns_within(entries)).expect("the turn is in the log"))
    }

    /// The take-back that waits for a decision, this player's or the opponent's.
    pub fn takeback(&self) -> Option<OpenTakeback> {
        let record = &self.transaction.record;
        let request = self.transaction.request_at_hand().filter(|it| record.check_open(it).is_ok())?;
        let seat = self.transaction.seat();
        Some(OpenTakeback {
            turn: request.branch.log().turns_within(request.entry),
            new: request.branch.log().entry(request.entry - 1)?,
            is_mine: seat == Some(request.asker()),
            may_agree: seat == Some(request.asker().other()),
            request: record.evidence.with_riders(request.branch),
            old_branch: record.old_branch_of(&request).cloned(),
            old: request.old,
        })
    }

    /// The level that the bot has in this game, if one was chosen.
    pub fn level(&self) -> Option<Level> {
        self.transaction.record.level
    }

    /// The mail to reply to.
    pub fn thread(&self) -> Option<&Thread> {
        self.transaction.record.thread.as_ref()
    }
}
