//! The mailing list that a mail came through, by RFC 2369 and 2919, or else by the marks that lists leave.

use mail_parser::{Addr, Address, Message};
use percent_encoding::percent_decode_str;

use super::keepable::{addresses, is_keepable};
use crate::transport::address::{is_plain_address, same_address, user_of};

#[derive(Debug, Default)]
pub struct MailingList {
    /// Where it takes posts, if it takes any and the mail shows that.
    pub posting: Option<String>,
    /// The recipient that stands for it. Its posts may go elsewhere, such as to a moderator.
    pub named: Option<String>,
}

impl MailingList {
    /// `outer` is the list of the mail that this one lies within, such as a digest.
    pub fn of(mail: &Message, outer: Option<&str>) -> Option<Self> {
        let (post, id) = (mail.header_raw("List-Post"), mail.header_raw("List-Id"));
        let posting = post.and_then(posting_address).filter(|address| is_keepable(address));
        let by_id = id.and_then(|id| recipient_with_id(mail, id));
        let marked = || in_place_of_sender(mail).or_else(|| taking_replies(mail));
        let named = by_id.or_else(|| marked().filter(|_| posting.is_none())).map(str::to_owned);
        if post.is_some_and(is_closed) {
            let only_recipient = || recipients(mail).next().filter(|_| recipients(mail).count() == 1);
            return Some(Self {
                posting: None,
                named: named.or_else(|| only_recipient().map(str::to_owned)),
            });
        }
        let posting = posting.or(named.clone()).or(outer.map(str::to_owned));
        (posting.is_some() || post.is_some() || id.is_some()).then_some(Self { posting, named })
    }

    /// Whether an address is the list's own, or one such as `club-request@` beside it.
    pub fn owns(&self, address: &str) -> bool {
        self.posting.iter().chain(&self.named).any(|list| {
            let (user, host) = list.split_once('@').unwrap_or_default();
            let roles = ["", "-request", "-bounces", "-owner", "+noreply"];
            roles.iter().any(|role| same_address(address, &format!("{user}{role}@{host}")))
        })
    }

    /// Where a reply goes in place of this recipient. The list gets it where it takes posts, or not at all.
    pub fn in_place_of<'a>(&'a self, recipient: &'a str) -> Option<&'a str> {
        let is_the_list = self.named.as_ref().is_some_and(|list| same_address(list, recipient));
        if is_the_list { self.posting.as_deref() } else { Some(recipient) }
    }
}

/// Whether `From` is like `Bob via Club <club@example.org>`, and so is not the sender's address.
pub fn hides_its_sender(mail: &Message) -> bool {
    mail.from().and_then(Address::first).and_then(Addr::name).is_some_and(|name| name.contains(" via "))
}

fn recipients<'a>(mail: &'a Message) -> impl Iterator<Item = &'a str> {
    addresses(mail.to()).chain(addresses(mail.cc()))
}

fn in_place_of_sender<'a>(mail: &'a Message) -> Option<&'a str> {
    let from = addresses(mail.from()).next().filter(|_| hides_its_sender(mail))?;
    recipients(mail).find(|it| same_address(it, from))
}

fn taking_replies<'a>(mail: &'a Message) -> Option<&'a str> {
    let (reply_to, from) = (addresses(mail.reply_to()).next()?, addresses(mail.from()).next());
    addresses(mail.to()).find(|to| same_address(to, reply_to) && Some(*to) != from)
}

/// A list's id is no address, and need not name its host. So it only tells which of the recipients is the list.
fn recipient_with_id<'a>(mail: &'a Message, field: &str) -> Option<&'a str> {
    let id = field.rsplit_once('<').map_or(field, |(_, id)| id.split('>').next().unwrap_or_default());
    let id: String = id.split_whitespace().collect();
    let label = id.split('.').next()?;
    let spelled_out = recipients(mail).find(|it| it.replace('@', ".").eq_ignore_ascii_case(&id));
    spelled_out.or_else(|| recipients(mail).find(|it| user_of(it).eq_ignore_ascii_case(label)))
}

/// `List-Post: NO` is for a list that only announces.
fn is_closed(field: &str) -> bool {
    let mut words = after_comments(field).split(|it: char| !it.is_ascii_alphabetic());
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("no"))
}

/// The first `mailto:` of the links in angle brackets. The field ends at whatever else is no comma or comment.
fn posting_address(mut field: &str) -> Option<String> {
    loop {
        let (link, rest) = after_comments(field).strip_prefix('<')?.split_once('>')?;
        if let Some(address) = mailto_address(&link.split_whitespace().collect::<String>()) {
            return Some(address);
        }
        field = after_comments(rest).strip_prefix(',')?;
    }
}

fn mailto_address(link: &str) -> Option<String> {
    let (_, target) = link.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("mailto"))?;
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let fields = query.split('&').filter_map(|field| field.split_once('='));
    let in_query = fields.filter(|(name, _)| name.eq_ignore_ascii_case("to")).map(|(_, value)| value);
    [path].into_iter().chain(in_query).find_map(|escaped| {
        let all = percent_decode_str(escaped).decode_utf8().ok()?;
        all.split(',').map(str::trim).find(|it| is_plain_address(it)).map(str::to_owned)
    })
}

/// The text from its first character that is neither a space nor in a comment. Comments may nest.
fn after_comments(text: &str) -> &str {
    let (mut depth, mut is_escaped) = (0_usize, false);
    text.trim_start_matches(|character: char| {
        match character {
            _ if is_escaped => is_escaped = false,
            '\\' if depth > 0 => is_escaped = true,
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            _ => return depth > 0 || character.is_whitespace(),
        }
        true
    })
}
