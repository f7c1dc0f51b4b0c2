package dev.triglyph.http;

/** The time for which a transfer has waited on its client. */
final class Stall {
  /** How long to wait on a socket before looking at the call again. */
  static final long POLL_MILLIS = 100;

  private final Call call;
  private final long startNanos = System.nanoTime();

  Stall(Call call) {
    this.call = call;
  }

  /** Throws if the call was stopped, or the wait has become too long. */
  void check() {
    call.checkNotStopped();
    if (System.nanoTime() - startNanos > call.workload.limits.stall().toNanos()) {
      call.exchange.setPersistent(false);
      throw new HttpError(408, "The client kept the transfer waiting for too long");
    }
  }
}
