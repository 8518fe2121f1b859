//! What the mail of one game says of its players.

use crate::log::Seat;
use crate::player::OpenGame;
use crate::transport::{Thread, is_mail_server, is_plain_address, same_address, user_of};

#[derive(Debug, Clone, Default)]
pub struct Correspondence {
    /// Only an address that is surely the player's.
    pub mine: Option<String>,
    pub theirs: Option<String>,
    pub list: Option<String>,
    pub answers: Option<Thread>,
}

/// The list that a mail went through. One that does not name itself is known by taking the replies to what it was sent.
fn list_of(mail: &Thread) -> Option<String> {
    let taking_replies = mail.only_addressee().filter(|address| mail.is_from(address));
    mail.list.clone().or(taking_replies).filter(|list| is_plain_address(list))
}

/// Whom pbm has addressed as the opponent. People put anyone in `To`, and on a list pbm's copy goes to the list.
fn opponent_named_by<'a>(mail: &'a Thread, list: Option<&str>) -> Option<&'a str> {
    let copies_the_list = list.is_none_or(|list| mail.cc.iter().any(|copied| same_address(copied, list)));
    mail.to.as_deref().filter(|_| mail.is_by_pbm() && copies_the_list)
}

/// Whether the mail was written to this player, and is no open invitation, which any of its readers may answer.
fn is_meant_for_me(mail: &Thread, game: &OpenGame) -> bool {
    let log = game.game().log();
    let has_my_turn =
        (0..mail.entries.min(log.entries().len())).any(|it| Some(log.seat_of(it)) == game.my_seat());
    let is_by_name = game.my_seat() == Some(Seat::Creator) || log.header.invited.is_some();
    !mail.reader_is_unnamed && (has_my_turn || is_by_name)
}

impl Correspondence {
    pub fn of(game: &OpenGame, came_in: Option<&Thread>) -> Self {
        let Some(kept) = game.thread().or(came_in) else { return Self::default() };
        let log = game.game().log();
        let seat = game.my_seat();
        // An earlier release may have stored a bounce's address as a player's.
        let address_of = |seat| kept.address_of(seat, log).filter(|address| !is_mail_server(address));
        let theirs = match seat {
            Some(seat) => address_of(seat.other()),
            // Someone who only watches answers whoever wrote.
            None => came_in.unwrap_or(kept).from.as_deref(),
        };
        let is_theirs = |mail: &Thread| theirs.is_some_and(|address| mail.is_from(address));
        // A consent or a resignation brings no newer log, and is still the mail to answer.
        let mail = came_in.filter(|mail| seat.is_none() || is_theirs(mail)).unwrap_or(kept);
        let list = list_of(mail);
        let known = seat.and_then(address_of);
        let named = opponent_named_by(mail, list.as_deref());
        let (mine, theirs) = if known.is_some_and(|address| mail.is_from(address)) {
            let addressee = mail.to.as_deref().filter(|_| list.is_none() && mail.also_to.is_empty());
            (known, theirs.or(named).or(addressee))
        } else if seat.is_some() && is_theirs(mail) {
            let named = named.filter(|_| is_meant_for_me(mail, game));
            let known_here = known.filter(|address| list.is_some() || mail.was_sent_to(address));
            // A lone recipient who is not where this player has written from may be somebody else, with them in `Bcc`.
            let lone = mail.sure_reader().filter(|_| known.is_none());
            (mail.reader.as_deref().or(known_here).or(named).or(lone), theirs)
        } else {
            (known.or(mail.sure_reader()), theirs)
        };
        let is_person = |address: &&str| !list.as_ref().is_some_and(|list| same_address(list, address));
        let [mine, theirs] = [mine, theirs].map(|address| address.filter(is_person).map(str::to_owned));
        Self { mine, theirs, answers: Some(mail.clone()), list }
    }

    /// Where else the writer has asked for replies, if the reply goes to them at `to`.
    pub fn beside(&self, to: &str) -> Vec<&str> {
        let senders: Vec<&str> = self.answers.iter().flat_map(Thread::senders).collect();
        if senders.iter().any(|it| same_address(it, to)) { senders } else { Vec::new() }
    }

    /// Who else gets the reply: the list, and those who got the mail.
    pub fn onlookers(&self) -> Vec<&str> {
        let Some(mail) = &self.answers else { return Vec::new() };
        let list = self.list.as_deref();
        // The list would get the reply twice.
        let is_other_name_of_list = |address: &str| {
            list.is_some_and(|list| {
                let looks_like_it = user_of(address).eq_ignore_ascii_case(user_of(list));
                !mail.was_sent_to(list) && (looks_like_it || mail.recipients().count() == 1)
            })
        };
        mail.recipients().filter(|address| !is_other_name_of_list(address)).chain(list).collect()
    }
}
