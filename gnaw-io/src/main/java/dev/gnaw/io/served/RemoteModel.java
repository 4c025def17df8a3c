package dev.gnaw.io.served;

import dev.gnaw.InputException;
import dev.gnaw.graph.Split;
import dev.gnaw.math.DenseMatrix;
import java.util.Optional;

/**
 * The requests that one of the host's models answers.
 *
 * @param id what the host knows it by
 * @param split what it is told of the nodes' roles
 * @param probing whether a failure is expected, and so is to be reported here and not to the user
 */
record RemoteModel(Channel channel, int id, Split split, OutputReader reader, boolean probing) {
    /** Runs the model once, to learn what kind of output it gives. */
    static RemoteModel of(Channel channel, int id, Split split, ServedModel.Terms terms, Query query) {
        NumberArray output = values(channel, query.toMessage("forward", split).with("model", id));
        return new RemoteModel(channel, id, split, OutputReader.of(terms, output, query), false);
    }

    private static NumberArray values(Channel channel, Message request) {
        return channel.ask(request, "result").array("values");
    }

    RemoteModel asProbe() {
        return new RemoteModel(channel, id, split, reader, true);
    }

    RemoteModel with(Split other) {
        return new RemoteModel(channel, id, other, reader, probing);
    }

    private Message request(String type, Query query) {
        return query.toMessage(type, split).with("model", id).with("probe", probing);
    }

    DenseMatrix logits(Query query) {
        return reader.logits(values(channel, request("forward", query)), query);
    }

    /** Returns a loss's gradient in the fakes' features, or nothing where that is not finite. */
    Optional<DenseMatrix> fakeGradient(Query query, DenseMatrix logitGradient) {
        Optional<NumberArray> output = reader.kind().isLinear(reader.columns())
                ? Optional.empty()
                : Optional.of(values(channel, request("forward", query)));
        NumberArray answer = values(
                channel,
                request("gradient", query)
                        .with("weights", NumberArray.of(reader.outputGradient(logitGradient, output))));
        InputException.require(
                answer.is(query.edits().fakes().size(), query.clean().featureCount()),
                "a gradient has the shape %s, and must have that of the fakes' features",
                answer.describeShape());
        return answer.finiteMatrix();
    }

    /** Lets the host forget the model. */
    void release() {
        channel.tell(Message.of("release").with("model", id));
    }
}
