//! What a reply needs from a mail's headers.

use mail_parser::Message;
use mail_parser::parsers::MessageStream;

use super::keepable::{addresses, is_keepable};
use super::lists::{MailingList, hides_its_sender};
use super::route;
use crate::transport::Thread;
use crate::transport::address::same_address;
use crate::transport::filing::Filing;
use crate::transport::passage::holds_private_key;

/// Bounds on what a stored game keeps of a mail.
const MOST_REFERENCES: usize = 100;
const LONGEST_SUBJECT: usize = 500;

/// `outer` is the mail that it lies within, such as a digest.
pub fn thread_of(mail: &Message, outer: Option<&Thread>, filing: Filing) -> Thread {
    let mut references = ids(mail, "References");
    if references.is_empty() {
        references = ids(mail, "In-Reply-To");
    }
    if references.len() > MOST_REFERENCES {
        references.drain(1..=references.len() - MOST_REFERENCES);
    }
    let list = MailingList::of(mail, outer.and_then(|outer| outer.list.as_deref()));
    let recipients = |field| {
        let for_reply = |it| list.as_ref().map_or(Some(it), |list| list.in_place_of(it));
        addresses(field).filter_map(for_reply).map(str::to_owned)
    };
    let mut to = recipients(mail.to());
    let mut senders = senders_of(mail, list.as_ref()).into_iter();
    let subject = mail.subject().filter(|subject| !holds_private_key(subject));
    let date = mail.date().and_then(route::seconds);
    let mut thread = Thread {
        message_id: ids(mail, "Message-ID").into_iter().next(),
        references,
        from: senders.next(),
        also_from: senders.collect(),
        to: to.next(),
        also_to: to.collect(),
        cc: recipients(mail.cc()).collect(),
        list: list.as_ref().and_then(|list| list.posting.clone()),
        subject: subject.map(|subject| subject.chars().take(LONGEST_SUBJECT).collect()),
        date,
        received: match outer {
            Some(outer) => outer.date(),
            None => route::received_at(mail)
                .or(filing.delivered.and_then(route::believable))
                .or(filing.modified.filter(|_| date.is_none())),
        },
        unsent: route::is_marked_unsent(mail) || route::is_saved_draft(mail),
        ..Thread::default()
    };
    thread.is_bounce = route::is_bounce(mail) && !thread.is_by_pbm();
    note_reader(&mut thread, mail, outer, list.as_ref());
    thread
}

/// Which of the recipients this copy came to, or that it may be none of them.
fn note_reader(thread: &mut Thread, mail: &Message, outer: Option<&Thread>, list: Option<&MailingList>) {
    let readers = match outer {
        Some(outer) => outer.sure_reader().into_iter().collect(),
        None => route::delivered_for(mail),
    };
    let is_person = |address: &&str| !list.is_some_and(|list| list.owns(address));
    let is_reader = |address: &&str| readers.iter().any(|reader| same_address(reader, address));
    let reader = thread.recipients().filter(is_person).find(is_reader).map(str::to_owned);
    let may_be_a_list = list.is_some_and(|list| list.posting.is_none());
    thread.reader_is_unnamed = reader.is_none()
        && (outer.is_some() || !readers.is_empty() || may_be_a_list || route::has_other_recipients(mail));
    thread.reader = reader;
}

/// What stands between angle brackets is an id, however it looks. Some programs fold a long one, or write it as
/// encoded words with its brackets inside them.
fn ids(mail: &Message, name: &'static str) -> Vec<String> {
    let raw = mail.header_raw(name).unwrap_or_default();
    let mut field = format!("{}\n", raw.trim_end());
    if raw.split_whitespace().any(|word| word.starts_with("=?")) {
        let decoded = MessageStream::new(field.as_bytes()).parse_unstructured();
        field = format!("{}\n", decoded.as_text().unwrap_or_default());
    }
    let parsed = MessageStream::new(field.as_bytes()).parse_id();
    let unfolded =
        parsed.as_text_list().unwrap_or_default().iter().map(|id| id.lines().map(str::trim).collect());
    unfolded.filter(|id: &String| is_keepable(id)).collect()
}

/// Where the person who wrote takes replies, if the mail tells.
fn senders_of(mail: &Message, list: Option<&MailingList>) -> Vec<String> {
    let is_person = |address: &&str| !list.is_some_and(|list| list.owns(address));
    let mut senders: Vec<&str> = addresses(mail.reply_to()).filter(is_person).collect();
    let is_hidden = list.is_some() && hides_its_sender(mail);
    if senders.is_empty() && !is_hidden {
        senders.extend(addresses(mail.from()).filter(is_person));
    }
    senders.into_iter().map(str::to_owned).collect()
}
