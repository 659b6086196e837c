// A match against a house bot, through Java's HttpClient as it comes. It offers every plain connection HTTP/2.
// usage: java Play.java URL
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class Play {
    static final HttpClient CLIENT = HttpClient.newHttpClient();
    static String service, token;

    public static void main(String[] arguments) throws Exception {
        service = arguments[0];
        token = text("token", post("/v1/players", "{\"name\": \"Jääkahvi\"}"));
        String match = "/v1/matches/" + text("id", post("/v1/matches", "{\"game\": \"insinooriksi\", \"seats\": 2}"));
        post(match + "/commands", "{\"type\": \"join\"}");
        post(match + "/commands", "{\"type\": \"add_bot\", \"strategy\": \"greedy\"}");
        Pattern prompt = Pattern.compile("\"prompt\":\\{\"id\":(\\d+),.*?\"options\":\\[(\"\\w+\")");
        Iterator<String> lines =
            CLIENT.send(request(match + "/stream").build(), HttpResponse.BodyHandlers.ofLines()).body().iterator();
        while (lines.hasNext()) {
            Matcher asked = prompt.matcher(lines.next());
            if (asked.find()) {
                String move = "{\"type\": \"move\", \"prompt\": %s, \"choices\": [%s]}";
                post(match + "/commands", move.formatted(asked.group(1), asked.group(2)));
            }
        }
        System.out.println(match);
    }

    static HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(service + path));
        return token == null ? request : request.header("Authorization", "Bearer " + token);
    }

    static String post(String path, String body) throws Exception {
        HttpRequest request = request(path).POST(HttpRequest.BodyPublishers.ofString(body)).build();
        HttpResponse<String> reply = CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
        if (reply.statusCode() >= 300) throw new IllegalStateException(path + ": " + reply.body());
        return reply.body();
    }

    static String text(String field, String json) {
        return Pattern.compile("\"" + field + "\":\"([^\"]+)\"").matcher(json).results().findFirst().orElseThrow().group(1);
    }
}
