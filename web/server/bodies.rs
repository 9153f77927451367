//! Reads the bodies of requests, within one budget of memory for all of them.
//!
//! A body is charged for the bytes that have come, until its request has been answered. When the
//! budget is spent, the body that has been arriving for longest is dropped and refused. So slow
//! senders lose their own requests, and keep nobody else out.

use crate::error::HttpError;
use crate::limits;
use crate::lock::lock;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;
use futures_util::StreamExt;
use futures_util::future::{Either, select};
use std::collections::BTreeMap;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use tokio::sync::oneshot;

/// The bodies of all requests.
#[derive(Clone)]
pub struct Bodies(Arc<Mutex<Ledger>>);

struct Ledger {
    budget: usize,
    /// The cost of all bodies, whole or not.
    spent: usize,
    /// The bodies that are not whole yet, by their number in the order of arrival.
    arriving: BTreeMap<u64, Arriving>,
    next_number: u64,
}

struct Arriving {
    bytes: Vec<u8>,
    /// Dropping this wakes the request, which may be waiting for bytes that never come.
    _alarm: oneshot::Sender<()>,
}

/// One request's part of the budget.
struct Charge {
    bodies: Bodies,
    number: u64,
    /// The cost of the body once it is whole. Until then the ledger has its bytes.
    whole: usize,
}

/// A small body is free, so that moves get through whatever else is sent. The limit on connections
/// bounds the sum of those.
fn cost(bytes: &Vec<u8>) -> usize {
    if bytes.len() <= limits::SMALL_BODY_BYTES {
        0
    } else {
        bytes.capacity()
    }
}

impl Bodies {
    pub fn new(budget: usize) -> Self {
        Self(Arc::new(Mutex::new(Ledger {
            budget,
            spent: 0,
            arriving: BTreeMap::new(),
            next_number: 0,
        })))
    }

    /// Begins a body. The receiver wakes if the body is dropped to make room.
    fn begin(&self) -> (Charge, oneshot::Receiver<()>) {
        let (alarm, dropped) = oneshot::channel();
        let body = Arriving {
            bytes: Vec::new(),
            _alarm: alarm,
        };
        let mut ledger = lock(&self.0);
        let number = ledger.next_number;
        ledger.next_number += 1;
        ledger.arriving.insert(number, body);
        let charge = Charge {
            bodies: self.clone(),
            number,
            whole: 0,
        };
        (charge, dropped)
    }
}

impl Ledger {
    fn forget(&mut self, number: u64) {
        if let Some(body) = self.arriving.remove(&number) {
            self.spent -= cost(&body.bytes);
        }
    }

    fn make_room(&mut self) {
        while self.spent > self.budget
            && let Some((&oldest, _)) = self.arriving.iter().find(|(_, body)| cost(&body.bytes) > 0)
        {
            self.forget(oldest);
        }
    }
}

impl Charge {
    fn append(&self, chunk: &[u8]) -> Result<(), HttpError> {
        let mut ledger = lock(&self.bodies.0);
        let body = ledger.arriving.get_mut(&self.number);
        let bytes = &mut body.ok_or_else(HttpError::busy)?.bytes;
        let length = bytes.len() + chunk.len();
        if length > limits::BODY_BYTES {
            let message = format!("a body may have at most {} bytes", limits::BODY_BYTES);
            return Err(HttpError::too_large(message));
        }
        let before = cost(bytes);
        // Left to itself, the vector might grow to nearly twice the limit.
        bytes.reserve_exact(length.next_power_of_two() - bytes.len());
        bytes.extend_from_slice(chunk);
        let added = cost(bytes) - before;
        ledger.spent += added;
        ledger.make_room();
        Ok(())
    }

    /// The whole body. It stays charged, since what is parsed from it takes its place.
    fn finish(&mut self) -> Result<Vec<u8>, HttpError> {
        let body = lock(&self.bodies.0).arriving.remove(&self.number);
        let bytes = body.ok_or_else(HttpError::busy)?.bytes;
        self.whole = cost(&bytes);
        Ok(bytes)
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        let mut ledger = lock(&self.bodies.0);
        ledger.forget(self.number);
        ledger.spent -= self.whole;
    }
}

async fn read(bodies: &Bodies, body: Body) -> Result<(Vec<u8>, Charge), HttpError> {
    let (mut charge, dropped) = bodies.begin();
    let append_all = async {
        let mut chunks = body.into_data_stream();
        while let Some(chunk) = chunks.next().await {
            charge.append(&chunk.map_err(HttpError::bad_input)?)?;
        }
        Ok::<_, HttpError>(())
    };
    match select(pin!(append_all), dropped).await {
        Either::Left((appended, _)) => appended?,
        Either::Right(_) => return Err(HttpError::busy()),
    }
    Ok((charge.finish()?, charge))
}

/// Passes a request on once its body has arrived, within the limits of size, time and memory.
pub async fn receive(
    State(bodies): State<Bodies>,
    request: Request,
    next: Next,
) -> Result<Response, HttpError> {
    let (head, body) = request.into_parts();
    let Ok(arrived) = tokio::time::timeout(limits::READING, read(&bodies, body)).await else {
        let message = "the body did not arrive in time";
        return Err(HttpError::new(StatusCode::REQUEST_TIMEOUT, message));
    };
    let (bytes, _charge) = arrived?;
    Ok(next.run(Request::from_parts(head, bytes.into())).await)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LARGE: usize = 4 * limits::SMALL_BODY_BYTES;

    fn sent(bodies: &Bodies, length: usize) -> Charge {
        let (charge, _) = bodies.begin();
        charge.append(&vec![0; length]).unwrap();
        charge
    }

    fn is_kept(charge: &mut Charge) -> bool {
        charge.finish().is_ok()
    }

    #[test]
    fn the_oldest_large_body_makes_room() {
        let bodies = Bodies::new(2 * LARGE);
        let mut charges = [1, LARGE, LARGE, LARGE].map(|length| sent(&bodies, length));
        assert_eq!(charges.each_mut().map(is_kept), [true, false, true, true]);
        drop(charges);
        assert_eq!(lock(&bodies.0).spent, 0);
    }

    #[test]
    fn a_whole_body_counts_until_it_is_answered_but_keeps_no_small_one_out() {
        let bodies = Bodies::new(LARGE);
        let mut waiting = sent(&bodies, LARGE);
        assert!(is_kept(&mut waiting));
        assert!(!is_kept(&mut sent(&bodies, LARGE)));
        assert!(is_kept(&mut sent(&bodies, limits::SMALL_BODY_BYTES)));
        drop(waiting);
        assert!(is_kept(&mut sent(&bodies, LARGE)));
    }
}
