//! Which ids and addresses of a mail a stored game may keep.

use mail_parser::{Addr, Address};

use crate::transport::passage::holds_private_key;

const MOST_RECIPIENTS: usize = 50;
const LONGEST_ID_OR_ADDRESS: usize = 1000;

pub fn is_keepable(text: &str) -> bool {
    text.len() <= LONGEST_ID_OR_ADDRESS && !holds_private_key(text)
}

pub fn addresses<'a>(field: Option<&'a Address>) -> impl Iterator<Item = &'a str> {
    let all = field.into_iter().flat_map(Address::iter).filter_map(Addr::address);
    all.filter(|it| is_keepable(it)).take(MOST_RECIPIENTS)
}
