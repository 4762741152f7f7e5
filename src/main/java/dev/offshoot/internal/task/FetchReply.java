package dev.offshoot.internal.task;

import dev.offshoot.Channel;
import dev.offshoot.Child;
import dev.offshoot.Condition;
import dev.offshoot.OffshootException;
import dev.offshoot.Reply;
import dev.offshoot.internal.channel.ChannelScope;
import dev.offshoot.internal.channel.Containers;
import jakarta.transaction.Status;
import org.jspecify.annotations.Nullable;

/** The two kinds of reply: a child that has ended, or none. */
final class FetchReply {
  private FetchReply() {}

  static Reply stillRunning(@Nullable ChildTask child) {
    return new Missing(Reply.Status.NOTFINISHED, Condition.NOTFINISHED, 52, child);
  }

  static Reply timedOut(@Nullable ChildTask child) {
    return new Missing(Reply.Status.NOTFINISHED, Condition.NOTFINISHED, 53, child);
  }

  static Reply noneLeft() {
    return new Missing(Reply.Status.NOTFND, Condition.NOTFND, 1, null);
  }

  private record Missing(Status status, Condition condition, int resp2, @Nullable ChildTask wanted)
      implements Reply {
    @Override
    public String abcode() {
      return "";
    }

    @Override
    public String error() {
      return "";
    }

    @Override
    public Child child() {
      if (wanted == null) {
        throw noReply();
      }
      return wanted;
    }

    @Override
    public Channel channel() {
      throw noReply();
    }

    private OffshootException noReply() {
      String why =
          status == Status.NOTFND
              ? "no unfetched child is left"
              : wanted == null ? "no child has ended yet" : wanted + " has not ended yet";
      return new OffshootException(
          condition, resp2, "There is no reply to read: " + why + ". Test the status first.");
    }
  }

  static final class Ended implements Reply {
    private final ChildTask child;
    private final Completion completion;
    private final ChannelScope scope;
    private @Nullable Channel channel;
    private boolean inspected;

    Ended(ChildTask child, Completion completion, ChannelScope scope) {
      this.child = child;
      this.completion = completion;
      this.scope = scope;
    }

    @Override
    public Status status() {
      inspected = true;
      return completion.status();
    }

    @Override
    public String abcode() {
      inspected = true;
      return completion.abcode();
    }

    @Override
    public String error() {
      return completion.error();
    }

    @Override
    public Child child() {
      return child;
    }

    @Override
    public Channel channel() {
      if (!completion.isNormal() && !inspected) {
        throw new OffshootException(
            Condition.INVREQ,
            0,
            "The reply was read without testing its status, and " + this + ": " + error(),
            completion.cause());
      }
      if (channel == null) {
        Containers reply = completion.channel();
        if (reply == null) {
          throw new OffshootException(
              Condition.CHANNELERR,
              2,
              "There is no channel to read, as "
                  + child
                  + " was run without one. Pass one, even if it is empty.");
        }
        child.takeChannel();
        channel = scope.adopt(reply);
      }
      return channel;
    }

    @Override
    public Condition condition() {
      return Condition.NORMAL;
    }

    @Override
    public int resp2() {
      return 0;
    }

    @Override
    public String toString() {
      return (child + " ended " + completion.status() + " " + completion.abcode()).strip();
    }
  }
}
