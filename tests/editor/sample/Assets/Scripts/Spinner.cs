using UnityEngine;

/// <summary>Turns its object while the game runs.</summary>
public class Spinner : MonoBehaviour
{
    public float degreesPerSecond = 90;

    void Update() => transform.Rotate(Vector3.up, degreesPerSecond * Time.deltaTime);
}
