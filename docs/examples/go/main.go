// Prints the best move after the given ones.
//
// usage: go run . HOST:PORT MOVE...
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	brettv1 "example.com/club/gen/brett/v1"
	"google.golang.org/grpc"
)

func main() {
	// Debian's gRPC is older than grpc.NewClient, which newer programs would use.
	connection, err := grpc.Dial(os.Args[1], grpc.WithInsecure())
	if err != nil {
		log.Fatal(err)
	}
	defer connection.Close()

	adviser := brettv1.NewSuggestionServiceClient(connection)
	advice, err := adviser.SuggestMove(context.Background(), &brettv1.SuggestMoveRequest{
		Source: &brettv1.SuggestMoveRequest_Position{Position: &brettv1.Position{Moves: os.Args[2:]}},
		Limits: &brettv1.Limits{Depth: 8},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(advice.Candidates[0].Move)
}
