//! What a mail's headers show of its way: whether it was sent, when it came, and to whom.

use mail_parser::{DateTime, Message, MimeHeaders};

use crate::transport::address::is_mail_server;

/// An earlier time is that of a clock that was never set, or the dummy that some programs write in an mbox. This is
/// the start of 2005.
const EARLIEST: u64 = 1_104_537_600;

pub fn believable(seconds: u64) -> Option<u64> {
    Some(seconds).filter(|&seconds| seconds >= EARLIEST)
}

pub fn seconds(date: &DateTime) -> Option<u64> {
    believable(date.is_valid().then(|| date.to_timestamp())?.try_into().ok()?)
}

/// Each server writes above those before it, so the topmost is the reader's own, which no sender can backdate.
pub fn received_at(mail: &Message) -> Option<u64> {
    fields(mail, "Received").find_map(|field| {
        let date = field.rsplit_once(';')?.1.split_whitespace().collect::<Vec<_>>().join(" ");
        seconds(&DateTime::parse_rfc822(&date)?)
    })
}

/// The time in an mbox's line such as `From bob@example.org Mon Mar  2 10:00:00 2020`.
pub fn time_in_separator(line: &[u8]) -> Option<u64> {
    let words: Vec<&str> = std::str::from_utf8(line).ok()?.split_whitespace().skip(2).collect();
    let [_weekday, month, day, time, rest @ ..] = &words[..] else { return None };
    let year = rest.iter().find(|word| word.starts_with(|it: char| it.is_ascii_digit()))?;
    let zone = rest.iter().find(|word| word.starts_with(['+', '-'])).unwrap_or(&"+0000");
    seconds(&DateTime::parse_rfc822(&format!("{day} {month} {year} {time} {zone}"))?)
}

/// The addresses that the last servers have delivered it for. Those further down may be of someone who passed it on.
pub fn delivered_for<'a>(mail: &'a Message) -> Vec<&'a str> {
    let names = ["Delivered-To", "X-Original-To", "Envelope-To", "X-Delivered-To"];
    let topmost = names.into_iter().filter_map(|name| fields(mail, name).next());
    let in_trace = mail.received_all().find_map(|received| received.for_.as_deref());
    topmost.chain(in_trace).map(|address| address.trim().trim_matches(['<', '>'])).collect()
}

/// Whether it may have come to someone whom neither `To` nor `Cc` names.
pub fn has_other_recipients(mail: &Message) -> bool {
    ["Bcc", "Resent-To", "Resent-From"]
        .into_iter()
        .flat_map(|name| fields(mail, name))
        .any(|it| it.contains('@'))
}

/// Whether a server or an absence notice has sent somebody's own mail back to them.
pub fn is_bounce(mail: &Message) -> bool {
    let is_report = mail.is_content_type("multipart", "report");
    let sender = mail.from().and_then(|from| from.first()?.address());
    let is_automatic =
        fields(mail, "Auto-Submitted").any(|it| it.to_ascii_lowercase().contains("auto-replied"));
    is_report || is_automatic || sender.is_some_and(is_mail_server) || has(mail, "X-Failed-Recipients")
}

/// Whether it is made to be opened in a mail program and sent. The header may stay on the copy that was.
pub fn is_marked_unsent(mail: &Message) -> bool {
    has(mail, "X-Unsent") && !has_travelled(mail)
}

/// Whether a mail program keeps it as a draft.
pub fn is_saved_draft(mail: &Message) -> bool {
    let is_labelled = |labels: &str| labels.split(',').any(|it| matches!(it.trim(), "Draft" | "Drafts"));
    let is_draft = ["X-Mozilla-Draft-Info", "X-Mutt-Fcc"].into_iter().any(|name| has(mail, name))
        || fields(mail, "X-Uniform-Type-Identifier").any(|it| it.contains("mail-draft"))
        || fields(mail, "X-Status").any(|flags| flags.contains('T'))
        || fields(mail, "X-Gmail-Labels").any(is_labelled);
    is_draft && !has_travelled(mail)
}

fn has_travelled(mail: &Message) -> bool {
    has(mail, "Received") || has(mail, "Delivered-To")
}

fn has(mail: &Message, name: &str) -> bool {
    fields(mail, name).next().is_some()
}

/// From the top down.
fn fields<'a>(mail: &'a Message, name: &str) -> impl Iterator<Item = &'a str> {
    mail.headers_raw().filter(move |(it, _)| it.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}
