//! Whom a mail with a player's games goes to, and which mail it answers.

use std::collections::HashSet;

use super::{Contacts, Environment, OpenGame, Player, PlayerError, Storage};
use crate::log::{Mode, PublicKey, Seat};
use crate::notation::excerpt;
use crate::transport::letter::{Heading, OWN_SUBJECT_MARK};
use crate::transport::{Delivery, Thread, is_plain_address, same_address};

/// A game to send.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Enclosure<'a> {
    pub game: &'a OpenGame,
    /// What the player has just given to get it: a log of this game, or of the one that it is a rematch of.
    pub given: Option<&'a Delivery>,
}

/// The addresses that the player has named. They come before any others.
#[derive(Debug, Clone, Default)]
pub(crate) struct Addresses {
    pub from: Option<String>,
    pub to: Option<String>,
    pub cc: Vec<String>,
}

impl Addresses {
    pub fn check(&self) -> Result<(), PlayerError> {
        let mut all = self.from.iter().chain(&self.to).chain(&self.cc);
        all.find(|it| !is_plain_address(it)).map_or(Ok(()), |it| Err(PlayerError::BadAddress(excerpt(it))))
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum MailError {
    #[error(transparent)]
    Player(#[from] PlayerError),
    #[error("Games {0} and {1} have different opponents, so they cannot go in one mail.")]
    SeveralOpponents(String, String),
    #[error("Game {0} is given twice. A mail holds one log of each game.")]
    GivenTwice(String),
    #[error("The note holds a private key, which must never be sent to anyone.")]
    KeyInNote,
}

/// What the mail of one game says of its players.
#[derive(Debug, Clone, Default)]
struct Correspondence {
    mine: Option<String>,
    theirs: Option<String>,
    answers: Option<Thread>,
}

impl OpenGame {
    /// The opponent, or the key that their seat is kept for.
    fn addressee(&self) -> Option<PublicKey> {
        let seating = self.game().seating();
        match self.my_seat()? {
            Seat::Creator => seating.guest.or(seating.invited),
            Seat::Guest => Some(seating.creator),
        }
    }

    /// Whether an opponent who was sent this game could only wait for this player's move.
    pub(crate) fn lacks_my_move(&self) -> bool {
        let awaits_their_decision = self.takeback().is_some_and(|takeback| takeback.is_mine);
        self.mode() == Mode::TwoPlayer && self.due().is_some() && !awaits_their_decision
    }
}

impl Correspondence {
    fn of(game: &OpenGame, came_in: Option<&Thread>) -> Self {
        let Some(kept) = game.thread().or(came_in) else { return Self::default() };
        let log = game.game().log();
        let Some(seat) = game.my_seat() else {
            // Someone who only watches answers whoever wrote.
            let mail = came_in.unwrap_or(kept);
            return Self {
                mine: mail.only_recipient(),
                theirs: mail.from.clone(),
                answers: Some(mail.clone()),
            };
        };
        let theirs = kept.address_of(seat.other(), log);
        let is_theirs = |mail: &Thread| theirs.is_some_and(|address| mail.is_from(address));
        // A consent or a resignation brings no newer log, and is still the mail to answer.
        let mail = came_in.filter(|mail| is_theirs(mail)).unwrap_or(kept);
        let known = kept.address_of(seat, log).map(str::to_owned);
        let (mine, theirs) = if is_theirs(mail) {
            let mine = mail.only_addressee().or(known.filter(|address| mail.was_sent_to(address)));
            (mine, theirs.map(str::to_owned))
        } else if known.as_ref().is_some_and(|address| mail.is_from(address)) {
            (known, theirs.map(str::to_owned).or(mail.only_addressee()))
        } else {
            (known.or(mail.only_recipient()), theirs.map(str::to_owned))
        };
        Self { mine, theirs, answers: Some(mail.clone()) }
    }

    /// The same people and thread, without a subject that names the earlier game.
    fn for_next_game(mut self) -> Self {
        if let Some(mail) = &mut self.answers {
            mail.subject.take_if(|subject| subject.contains(OWN_SUBJECT_MARK));
        }
        self
    }
}

fn short_id(game: &OpenGame) -> String {
    game.game().log().short_id()
}

fn check_distinct(games: &[Enclosure]) -> Result<(), MailError> {
    let mut seen = HashSet::new();
    let repeated = games.iter().find(|it| !seen.insert(it.game.game().log().id_bytes()));
    repeated.map_or(Ok(()), |it| Err(MailError::GivenTwice(short_id(it.game))))
}

/// The first game that names an opponent, once it is clear that no other game names another.
fn one_opponent<'a>(games: &[Enclosure<'a>]) -> Result<Option<&'a OpenGame>, MailError> {
    let mut named = games.iter().map(|it| it.game).filter(|game| game.addressee().is_some());
    let Some(first) = named.next() else { return Ok(None) };
    match named.find(|game| game.addressee() != first.addressee()) {
        Some(other) => Err(MailError::SeveralOpponents(short_id(first), short_id(other))),
        None => Ok(Some(first)),
    }
}

fn new_subject(games: &[Enclosure]) -> String {
    match games {
        [only] => {
            let game = only.game.game();
            format!("{} {OWN_SUBJECT_MARK}game {})", game.rules().title, game.log().short_id())
        }
        _ => {
            let ids = crate::notation::cut_short(games.iter().map(|it| short_id(it.game)), 3);
            format!("Games {OWN_SUBJECT_MARK}games {})", ids.join(", "))
        }
    }
}

fn first_plain<'a>(addresses: impl IntoIterator<Item = Option<&'a str>>) -> Option<String> {
    addresses.into_iter().flatten().find(|address| is_plain_address(address)).map(str::to_owned)
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Refuses a note that must not leave this machine.
    pub(crate) async fn check_note(&self, note: &str) -> Result<(), MailError> {
        if self.without_known_keys(note, note).await == note { Ok(()) } else { Err(MailError::KeyInNote) }
    }

    /// The heading of one mail with these games, which must have one opponent. Of their mails it answers the latest.
    ///
    /// An address that is `named` comes first, then a contact's, then the one that the player's turns have come from,
    /// in these games or else in others.
    pub(crate) async fn heading(
        &self,
        games: &[Enclosure<'_>],
        named: &Addresses,
        contacts: &Contacts,
    ) -> Result<Heading, MailError> {
        named.check()?;
        check_distinct(games)?;
        let opponent = one_opponent(games)?.and_then(OpenGame::addressee);
        let me = games.iter().find_map(|it| it.game.me());
        let mut known = Vec::new();
        for &enclosure in games {
            known.push(self.correspondence(enclosure).await?);
        }
        known.sort_by_key(|it| std::cmp::Reverse(it.answers.as_ref().map(Thread::date)));
        let answers = known.first().and_then(|it| it.answers.clone());
        if let Some(opponent) = opponent.filter(|_| known.iter().all(|it| it.theirs.is_none())) {
            known.extend(self.other_correspondence_with(opponent).await?);
        }

        let listed = |key: Option<PublicKey>| contacts.email_of(key?);
        let theirs = || known.iter().map(|it| it.theirs.as_deref());
        let to = first_plain([named.to.as_deref(), listed(opponent)].into_iter().chain(theirs()));
        let is_theirs =
            |address: &str| theirs().chain([to.as_deref()]).flatten().any(|it| same_address(it, address));
        let mine = || known.iter().map(|it| it.mine.as_deref().filter(|address| !is_theirs(address)));
        let from = first_plain([named.from.as_deref(), listed(me)].into_iter().chain(mine()));
        let is_mine =
            |address: &str| mine().chain([from.as_deref()]).flatten().any(|it| same_address(it, address));

        let mut cc = named.cc.clone();
        for address in answers.iter().flat_map(Thread::recipients).filter(|it| is_plain_address(it)) {
            if !is_mine(address) && !is_theirs(address) && !cc.iter().any(|it| same_address(it, address)) {
                cc.push(address.to_owned());
            }
        }
        let new_subject = new_subject(games);
        Ok(Heading { from, to, cc, answers, new_subject, nonce: self.random()?, date: self.now() })
    }

    async fn correspondence(
        &self,
        Enclosure { game, given }: Enclosure<'_>,
    ) -> Result<Correspondence, PlayerError> {
        let came_in = given.and_then(|delivery| delivery.thread.as_ref());
        match given.filter(|delivery| delivery.game.log().id_bytes() != game.game().log().id_bytes()) {
            Some(earlier) => Ok(Correspondence::of(&self.open(earlier).await?, came_in).for_next_game()),
            None => Ok(Correspondence::of(game, came_in)),
        }
    }

    /// From the latest stored game in which this opponent's address is known.
    async fn other_correspondence_with(
        &self,
        opponent: PublicKey,
    ) -> Result<Option<Correspondence>, PlayerError> {
        let mut games = self.list().await?.games;
        games.retain(|game| game.opponent == Some(opponent));
        games.sort_by_key(|game| game.waited);
        for summary in games {
            let game = self.open(&self.stored(&summary.id).await?).await?;
            let correspondence = Correspondence::of(&game, None);
            if correspondence.theirs.is_some() {
                return Ok(Some(correspondence));
            }
        }
        Ok(None)
    }
}
