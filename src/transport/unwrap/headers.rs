//! What a reply needs from a mail's headers. A mailing list is told apart from the people who write to it.

use mail_parser::{Addr, Address, HeaderValue, Message};

use crate::transport::Thread;
use crate::transport::address::same_address;
use crate::transport::passage::holds_private_key;

/// Bounds on what a stored game keeps of a mail.
const MOST_RECIPIENTS: usize = 50;
const MOST_REFERENCES: usize = 100;
const LONGEST_SUBJECT: usize = 500;
const LONGEST_ID_OR_ADDRESS: usize = 1000;

/// `outer` is the mail that it lies within, such as a digest.
pub fn thread_of(mail: &Message, outer: Option<&Thread>) -> Thread {
    let mut references = ids(mail.references());
    if references.is_empty() {
        references = ids(mail.in_reply_to());
    }
    if references.len() > MOST_REFERENCES {
        references.drain(1..=references.len() - MOST_REFERENCES);
    }
    let list = list_of(mail).or(outer.and_then(|outer| outer.list.as_deref()));
    let mut to = addresses(mail.to()).map(str::to_owned);
    let subject = mail.subject().filter(|subject| !holds_private_key(subject));
    Thread {
        message_id: mail.message_id().filter(is_keepable).map(str::to_owned),
        references,
        from: sender_of(mail, list).map(str::to_owned),
        to: to.next(),
        also_to: to.collect(),
        cc: addresses(mail.cc()).map(str::to_owned).collect(),
        list: list.map(str::to_owned),
        subject: subject.map(|subject| subject.chars().take(LONGEST_SUBJECT).collect()),
        date: mail.date().filter(|date| date.is_valid()).and_then(|date| date.to_timestamp().try_into().ok()),
        ..Thread::default()
    }
}

fn is_keepable(text: &&str) -> bool {
    text.len() <= LONGEST_ID_OR_ADDRESS && !holds_private_key(text)
}

fn addresses<'a>(field: Option<&'a Address>) -> impl Iterator<Item = &'a str> {
    let all = field.into_iter().flat_map(Address::iter).filter_map(Addr::address);
    all.filter(is_keepable).take(MOST_RECIPIENTS)
}

fn ids(field: &HeaderValue) -> Vec<String> {
    let all = field.as_text_list().unwrap_or_default().iter().map(AsRef::as_ref);
    all.filter(is_keepable).map(str::to_owned).collect()
}

/// Whether `From` is like `Bob via Club <club@example.org>`, and so is not the sender's address.
fn hides_its_sender(mail: &Message) -> bool {
    mail.from().and_then(Address::first).and_then(Addr::name).is_some_and(|name| name.contains(" via "))
}

/// Where to post to the list that the mail came through.
fn list_of<'a>(mail: &'a Message) -> Option<&'a str> {
    let posting = addresses(mail.list_post().as_address()).find_map(|link| {
        let (scheme, rest) = link.split_once(':')?;
        rest.split('?').next().filter(|_| scheme.eq_ignore_ascii_case("mailto"))
    });
    let recipients = || addresses(mail.to()).chain(addresses(mail.cc()));
    let recipient = |wanted: &str| recipients().find(|it| same_address(it, wanted));
    let from = addresses(mail.from()).next();
    let in_place_of_sender = || if hides_its_sender(mail) { recipient(from?) } else { None };
    let taking_replies = || {
        let reply_to = addresses(mail.reply_to()).next()?;
        addresses(mail.to()).find(|to| same_address(to, reply_to) && Some(*to) != from)
    };
    let named_by_id = || {
        let id = addresses(mail.list_id().as_address()).next()?;
        recipients().find(|it| same_address(&it.replace('@', "."), id)).or(recipients().next())
    };
    posting.or_else(in_place_of_sender).or_else(taking_replies).or_else(named_by_id)
}

/// Where the person who wrote takes replies, if the mail tells.
fn sender_of<'a>(mail: &'a Message, list: Option<&str>) -> Option<&'a str> {
    let is_hidden = list.is_some() && hides_its_sender(mail);
    let from = if is_hidden { None } else { mail.from() };
    addresses(mail.reply_to())
        .chain(addresses(from))
        .find(|it| !list.is_some_and(|list| belongs_to(list, it)))
}

/// Whether an address is the list's own, or one such as `club-request@` beside it.
fn belongs_to(list: &str, address: &str) -> bool {
    let (user, host) = list.split_once('@').unwrap_or_default();
    let roles = ["", "-request", "-bounces", "-owner", "+noreply"];
    roles.iter().any(|role| same_address(address, &format!("{user}{role}@{host}")))
}
